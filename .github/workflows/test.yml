name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
        node: [24]
        include:
          - { os: ubuntu-24.04, node: 20 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Let Chromium's sandbox start, which Ubuntu's AppArmor forbids
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm run lint
      - run: npm start -- probe --demo
        shell: bash
      - run: npm test -- --all
        if: runner.os != 'Windows'
      - name: Run the tests that need no POSIX shell, signals or permissions
        if: runner.os == 'Windows'
        run: npm test -- shared/ renderer/
        shell: bash
      - name: Package the app and start it
        if: runner.os == 'Linux' && matrix.node == 24
        run: npm run test:package
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}-${{ matrix.node }}
          path: test-results
          if-no-files-found: ignore
