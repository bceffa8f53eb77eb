# From Clang's syntax tree: a line for each function, variable and type of cyclet's, and a SAY for
# each enumerator, struct and member.
def ours: (.name // "") | test("^cyclet_"; "i");
def members: .inner[]? | select(.kind == "FieldDecl");

.inner[]
| if .kind == "EnumDecl" then
    (.name // "-") as $enum
    | .inner[]? | select(ours)
    | "SAY(\"enumerator \(.name) %c0 in \($enum)\", \(.name))"
  elif ours | not then empty
  elif .kind == "FunctionDecl" then "function \(.name): \(.type.qualType)"
  elif .kind == "VarDecl" then "variable \(.name): \(.type.qualType)"
  elif .kind == "TypedefDecl" then "typedef \(.name): \(.type.qualType)"
  elif .kind == "RecordDecl" and .completeDefinition then
    "struct \(.name)" as $struct
    | "SAY(\"\($struct) : size %c0\", sizeof(\($struct)))",
      (members
       | "SAY(\"\($struct) .\(.name), \(.type.qualType): at %c0\", offsetof(\($struct), \(.name)))")
  else empty end
