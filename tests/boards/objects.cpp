// Exits with 42 if a static object was built before main and the assembly file was linked.
#include <board.h>
#include <string.h>

extern "C" const unsigned char from_assembly;

namespace
{

struct Shape {
    virtual int size() const = 0;
};

struct Word : Shape {
    explicit Word(const char *text) : length(static_cast<int>(strlen(text)))
    {
    }
    ~Word()
    {
        length = 0;
    }
    int size() const override
    {
        return length;
    }

  private:
    volatile int length;
};

Word word("ab");
const Shape *volatile shape = &word;

} // namespace

int main()
{
    board_exit(shape->size() + from_assembly);
}
