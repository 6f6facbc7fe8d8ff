# frozen_string_literal: true

Dir.glob("manual/*.rb", base: __dir__).sort.each { |file| require_relative file }

module Railgauge
  # The README and the pages under docs/. docs/architecture.md says how their commands are run.
  module Manual
    PATHS = ["README.md", *Dir.glob("docs/*.md", base: ROOT).sort].freeze
    PAGES = PATHS.to_h { |path| [path, File.read(File.join(ROOT, path), encoding: "UTF-8")] }.freeze
    BLOCKS = PAGES.transform_values { |text| Block.all_in(text) }.freeze

    # The blocks that run in the sample app, by page. Those that are left to another test come too if the block says so.
    def self.sessions
      wanted = BLOCKS.transform_values { |blocks| blocks.select { |block| !block.runner || yield(block) } }
      wanted.select { |_, blocks| blocks.any? { |block| block.steps.any? } }
    end

    # The command with this beginning, among those that the manual leaves to a test with a set-up of its own.
    def self.step(beginning)
      steps = BLOCKS.values.flatten.select(&:runner).flat_map(&:steps)
      steps.select { |step| step.command.start_with?(beginning) } => [step]
      step
    end
  end
end
