# frozen_string_literal: true

module Railgauge
  # One row of the table of workloads that come with Railgauge.
  class Builtin < Value
    defaults script: nil, part: nil, folder: "suite", least_ruby: "2.1", native: false

    FOLDER = File.join(ROOT, "workloads") #: String

    attr_reader :family #: String
    # Which of its family's workloads it is, if there are several.
    attr_reader :part #: String?
    # Nil for an app.
    attr_reader :script #: String?
    # Where it runs, with the Gemfile there if there is one.
    attr_reader :folder #: String
    attr_reader :least_ruby #: String
    # Whether its gems are C extensions.
    attr_reader :native #: bool

    #: () -> String
    def name = [family, part].compact.join("-")

    TABLE = [
      new(family: "forum", folder: "forum", least_ruby: "3.1", native: true),
      new(family: "rails-posts", script: "suite/rails_posts.rb", folder: "forum", least_ruby: "3.1", native: true),
      new(family: "rdoc", script: "suite/rdoc/generate.rb", folder: "suite/rdoc", least_ruby: "2.4"),
      *%w[parse render both].map do |part|
        new(family: "liquid", part:, script: "suite/liquid/shop.rb", folder: "suite/liquid", least_ruby: "2.5")
      end,
      *%w[first last set-first set-last each].map { |part| new(family: "arrays", part:, script: "suite/arrays.rb") },
      new(family: "hashes", script: "suite/hashes.rb"),
      new(family: "gc", script: "suite/gc.rb")
    ].to_h { |builtin| [builtin.name, builtin] }.freeze #: Hash[String, Builtin]

    NAMES = (TABLE.values.map(&:family) | TABLE.keys).freeze #: Array[String]

    # Those of a family, or the one of that name.
    #: (String) -> Array[Builtin]
    def self.named(name) = TABLE.values.select { |builtin| builtin.family == name || builtin.name == name }

    #: (String) -> Workload
    def workload(name)
      root = File.join(FOLDER, folder)
      file = script
      return Workload.new(name:, builtin: self.name, root:, scenario: File.join(root, "scenario.rb")) unless file

      bundled = File.file?(File.join(root, "Gemfile"))
      workload = Workload.script(name, File.join(FOLDER, file), root:, bundled:)
      workload.with(builtin: self.name, arguments: Array(part))
    end
  end
end
