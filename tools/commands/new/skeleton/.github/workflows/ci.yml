# Plays the scenarios, and replays the recordings against today's script, tuning and levels.
# It builds Footfall from a submodule, which pins its version: git submodule add URL footfall
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Build Footfall, and play the game for a second
        run: |
          footfall/tools/demo --game "$PWD" --duration 1
          echo "$PWD/footfall/build" >> "$GITHUB_PATH"
      - name: Play the scenarios
        run: footfall run scenarios --junit reports/scenarios.xml
      - name: Replay the recordings
        run: footfall replay verify recordings --game . --whole --junit reports/replays.xml --plot reports/difference.svg
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports
