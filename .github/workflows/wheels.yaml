name: wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [setup.py, pyproject.toml, .github/workflows/wheels.yaml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm] # x86-64 and arm64
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the wheels from an sdist, and test each
        run: |
          pipx run build --sdist
          pipx run 'cibuildwheel>=4,<5' dist/*.tar.gz --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.runner }}
          path: dist/*.whl
