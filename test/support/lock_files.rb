# frozen_string_literal: true

module Railgauge
  # Writes lock files. A gem is its name with a version, and then what it needs: `a: ["1.0", {b: "~> 2.0"}]`.
  module LockFiles
    def lock_text(gems, wanted: gems.keys)
      specs = gems.sort.flat_map do |name, (version, needs)|
        ["    #{name} (#{version})", *needs.to_h.sort.map { |other, range| "      #{other}#{" (#{range})" if range}" }]
      end
      <<~TEXT
        GEM
          remote: https://rubygems.org/
          specs:
        #{specs.join("\n")}

        PLATFORMS
          ruby

        DEPENDENCIES
        #{wanted.sort.map { |name| "  #{name}" }.join("\n")}
      TEXT
    end

    def lock_file(...) = Search::Gems::LockFile.parse(lock_text(...))
  end
end
