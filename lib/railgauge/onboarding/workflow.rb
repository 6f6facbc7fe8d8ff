# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    # A GitHub Actions workflow that compares a pull request with its base.
    class Workflow
      PATH = ".github/workflows/railgauge.yml" #: String
      # The checkout is shallow, so the base is fetched by itself. It comes in through a variable, as all that a pull request can set should.
      TEXT = <<~YAML #: String
        # Fails a pull request that makes the app slower. An inconclusive result passes; `--fail-on inconclusive` would fail it.
        # If the app needs PostgreSQL or another service, add it here as in your test workflow.
        name: Railgauge
        on: pull_request
        permissions:
          contents: read
        jobs:
          compare:
            runs-on: ubuntu-latest
            timeout-minutes: 40
            defaults:
              run:
                working-directory: %<folder>s
            env:
              BASE: ${{ github.event.pull_request.base.sha }}
            steps:
              - uses: actions/checkout@v4
              - uses: ruby/setup-ruby@v1
                with:
                  ruby-version: %<ruby>s
              - uses: actions/cache@v4
                with:
                  path: ~/.cache/railgauge
                  key: railgauge-${{ runner.os }}-${{ hashFiles('**/Gemfile.lock', '**/.ruby-version') }}
              - run: gem install railgauge
              - run: git fetch --no-tags --depth=1 origin "$BASE"
              - run: railgauge compare . "name=base,ref=$BASE" name=change,ref=HEAD --fail-on worse --budget 15m --explain --out "$RUNNER_TEMP/railgauge"
              - uses: actions/upload-artifact@v4
                if: always()
                with:
                  name: railgauge
                  path: ${{ runner.temp }}/railgauge
      YAML

      # @rbs @folder: String
      # @rbs @file: String

      #: (String, force: bool) -> void
      def initialize(folder, force:)
        top = System::Git.run(folder, "rev-parse", "--show-toplevel") if File.directory?(folder)
        raise InputError.new("#{folder} is not in a git repository", hint: "a workflow compares commits") unless top

        @folder = folder
        @file = File.join(top.chomp, PATH)
        raise InputError.new("#{@file} is there already", hint: "--force replaces it") if File.exist?(@file) && !force
      end

      # Gives its path.
      #: () -> String
      def write
        pin = File.join(@folder, ".ruby-version")
        ruby = (File.read(pin, encoding: "BOM|UTF-8").scrub[/[\w.-]+/] if File.file?(pin)) || RUBY_VERSION[/\d+\.\d+/]
        within = System::Git.run(@folder, "rev-parse", "--show-prefix").to_s.chomp.chomp("/")
        System::AtomicFile.write(@file, format(TEXT, folder: JSON.generate(within.empty? ? "." : within), ruby: JSON.generate(ruby)))
        PATH
      end
    end
  end
end
