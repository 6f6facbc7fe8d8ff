# frozen_string_literal: true

module Railgauge
  # The README and the pages under docs/.
  module Manual
    PATHS = ["README.md", *Dir.glob("docs/*.md", base: ROOT).sort].freeze
    PAGES = PATHS.to_h { |path| [path, File.read(File.join(ROOT, path), encoding: "UTF-8")] }.freeze

    # The lines of its shell blocks that run Railgauge, without their comments.
    def self.commands
      shell_lines = PAGES.values.flat_map { |text| text.scan(/^```sh\n(.*?)^```/m).join.lines }
      shell_lines.grep(%r{\A(\w+=\S+ |bin/)?railgauge }).map { |line| line.sub(/ +#.*/, "").strip }.uniq
    end
  end
end
