name: Lab

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lab:
    name: Real agents (${{ matrix.versions }})
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - versions: pinned
            flags: ""
          - versions: latest
            flags: --latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - name: Install Rust
        run: rustup update stable && rustup default stable
      - name: Allow the user namespaces that isolate the agents
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install Watchman and vifm
        run: sudo apt-get update && sudo apt-get install --yes watchman vifm
      - name: Make room for the agents
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - run: npm ci --ignore-scripts
      - name: Run the lab
        shell: bash
        env:
          XDG_CACHE_HOME: ${{ runner.temp }}
        run: npm run --silent lab -- ${{ matrix.flags }} | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Keep the failed runs
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: failed-runs-${{ matrix.versions }}
          path: |
            ${{ runner.temp }}/agent-cli-detector/lab/snapshots
            ${{ runner.temp }}/agent-cli-detector/lab/runs/*/home/run.log
            ${{ runner.temp }}/agent-cli-detector/lab/runs/*/home/app/records/*.json

  catalogues:
    name: Agents that we do not know
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/checkout@v6
        with:
          repository: agentclientprotocol/registry
          path: acp
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Join the catalogue's files into one
        run: "jq --slurp '{agents: .}' acp/*/agent.json >acp.json"
      - name: Compare the catalogues with the registry
        shell: bash
        run: npm run --silent catalogues -- --acp acp.json | tee -a "$GITHUB_STEP_SUMMARY"
