# frozen_string_literal: true

module Railgauge
  module Config
    # Tells which folder's Gemfile a script or a command would run with.
    module Project
      GEMFILES = %w[Gemfile gems.rb].freeze #: Array[String]

      #: (String) -> bool
      def self.gemfile_in?(folder) = GEMFILES.any? { |name| File.file?(File.join(folder, name)) }

      # The nearest folder with a Gemfile, up to the top of the repository or, outside one, a single step.
      #: (String) -> String
      def self.root_of(folder)
        upwards = (0..folder.count("/")).map { |steps| File.dirname(folder, steps) }
        steps_to_top = upwards.index { |above| File.exist?(File.join(above, ".git")) } || 1
        upwards.first(steps_to_top + 1).find { |above| gemfile_in?(above) } || folder
      end
    end
  end
end
