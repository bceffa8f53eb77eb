add_test(NAME surface/unchanged COMMAND ${here}/run)
