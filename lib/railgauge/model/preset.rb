# frozen_string_literal: true

module Railgauge
  # A scenario, seed data and server settings for a well-known app, which the user has installed.
  class Preset < Value
    attr_reader :name #: String
    attr_reader :scenario #: String
    attr_reader :seeds #: String
    # A file that only that app has.
    attr_reader :mark #: String
    attr_reader :env #: Hash[String, String]
    # For `mode: throughput`.
    attr_reader :server #: ServerSettings
    attr_reader :users #: Integer

    FOLDER = File.join(ROOT, "workloads/presets") #: String

    REDMINE = new(
      name: "redmine",
      scenario: File.join(FOLDER, "redmine/scenario.rb"),
      seeds: File.join(FOLDER, "redmine/seeds.rb"),
      mark: "lib/redmine.rb",
      env: {"REDMINE_LANG" => "en"},
      server: ServerSettings.new(workers: 0, threads: 1),
      users: 8
    ) #: Preset

    DISCOURSE = new(
      name: "discourse",
      scenario: File.join(FOLDER, "discourse/mix.rb"),
      seeds: File.join(FOLDER, "discourse/seeds.rb"),
      mark: "lib/discourse.rb",
      env: {},
      server: ServerSettings.new(workers: 10, threads: 6),
      users: 30
    ) #: Preset

    TABLE = [
      REDMINE,
      DISCOURSE,
      DISCOURSE.with(name: "discourse-pages", scenario: File.join(FOLDER, "discourse/pages.rb"))
    ].to_h { |preset| [preset.name, preset] }.freeze #: Hash[String, Preset]
  end
end
