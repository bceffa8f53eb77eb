add_test(NAME surface/unchanged COMMAND ${here}/run)
add_test(NAME surface/kept COMMAND ${here}/kept)
add_test(NAME surface/settings COMMAND ${here}/settings)
