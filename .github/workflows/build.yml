name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python installers/run.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: windows, system: ubuntu-24.04 }
          - { target: linux, system: ubuntu-24.04 }
          - { target: macos, system: macos-15 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: matrix.target == 'windows'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends nsis gcc-mingw-w64-x86-64-win32 libegl1 libgl1
      - run: python installers/build.py ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          compression-level: 0
          if-no-files-found: error

  start-windows:
    needs: build
    runs-on: windows-2025
    timeout-minutes: 45
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - name: Install, use and remove
        run: |
          $setup = Start-Process (Get-Item dist/*-setup.exe) /S -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer ended with $($setup.ExitCode)" }
          $folder = "$env:LOCALAPPDATA\Programs\Requirements Reviewer"
          & "$folder\runtime\python.exe" -B installers/trial/smoke.py "$folder\reviewer.exe" `
              --window "$folder\Requirements Reviewer.exe"
          if ($LASTEXITCODE) { throw "The installed build failed" }
          Start-Sleep 5  # the window's workers follow it out
          Start-Process "$folder\Uninstall Requirements Reviewer.exe" /S -Wait
          if (Test-Path $folder) { throw "Files are left" }
      - name: Use the portable ZIP
        run: |
          Expand-Archive (Get-Item dist/*.zip) $env:RUNNER_TEMP
          $folder = "$env:RUNNER_TEMP\Requirements Reviewer"
          & "$folder\runtime\python.exe" -B installers/trial/smoke.py "$folder\reviewer.exe" `
              --window "$folder\Requirements Reviewer.exe"

  start-linux:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: linux
          path: dist
      - run: |
          sudo apt-get update
          sudo apt-get install --yes debootstrap debian-archive-keyring xvfb
          sudo installers/trial/debian.sh dist/*.deb dist/*.tar.gz

  start-macos:
    needs: build
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: macos
          path: dist
      - run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image" -nobrowse
          app="$RUNNER_TEMP/Requirements Reviewer.app"
          ditto "$RUNNER_TEMP/image/Requirements Reviewer.app" "$app"
          programs=$app/Contents/MacOS
          "$programs/python" -B installers/trial/smoke.py "$programs/reviewer" --window "$programs/reviewer"
          codesign --verify --deep "$app"
