add_test(NAME scripts/need COMMAND ${here}/need.sh)
