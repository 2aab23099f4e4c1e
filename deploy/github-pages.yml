# Publishes your course on GitHub Pages at each push. Save it in your repository as
# .github/workflows/site.yml, and under Settings, Pages, set the source to GitHub Actions.
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    env:
      # In a copy of Quantum Wars this installs that copy. In any other repository, set the
      # variable QWARS_SOURCE to git+ and the address of Quantum Wars' repository.
      SOURCE: ${{ vars.QWARS_SOURCE || '.' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$SOURCE"
      # Your own exercises and lessons go in the folder "course". Add --only own to publish just those.
      - run: mkdir -p course && qwars site "$RUNNER_TEMP/site" --content course
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v4
