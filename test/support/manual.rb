# frozen_string_literal: true

Dir.glob("manual/*.rb", base: __dir__).sort.each { |file| require_relative file }

module Railgauge
  # The README and the pages under docs/. docs/architecture.md says how their commands are run.
  module Manual
    PATHS = ["README.md", *Dir.glob("docs/*.md", base: ROOT).sort].freeze
    PAGES = PATHS.to_h { |path| [path, File.read(File.join(ROOT, path), encoding: "UTF-8")] }.freeze
    BLOCKS = PAGES.transform_values { |text| Block.all_in(text) }.freeze

    def self.commands = BLOCKS.values.flatten.flat_map(&:steps).map(&:command)

    # The blocks that run in the sample app, by page.
    def self.sessions
      own = BLOCKS.transform_values { |blocks| blocks.reject(&:runner) }
      own.select { |_, blocks| blocks.any? { |block| block.steps.any? } }
    end

    # The commands that the manual leaves to this test file.
    def self.steps_for(file)
      BLOCKS.values.flatten.select { |block| block.runner == file.delete_prefix("#{ROOT}/") }.flat_map(&:steps)
    end
  end
end
