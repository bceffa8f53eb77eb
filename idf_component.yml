version: "0.1.0"
description: "Hardware performance counters for firmware: what a piece of code costs."
license: "MIT"
tags: [profiling, performance, cycles]
targets: [esp32c2, esp32c3, esp32c6, esp32h2]
dependencies:
  idf: ">=5.0"
