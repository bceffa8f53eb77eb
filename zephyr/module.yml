name: cyclet
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
