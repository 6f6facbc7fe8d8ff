# frozen_string_literal: true

module Railgauge
  module Staging
    module Native
      # Finds gemspecs, without running them.
      module Gemspecs
        # A gemspec is code, so only the variant's Ruby can tell for sure.
        NAMES_EXTENSIONS = /^[^#\n]*\.extensions\b|^extensions:\s*^-/ #: Regexp

        #: (String) -> bool
        def self.extensions?(gemspec) = File.binread(gemspec).match?(NAMES_EXTENSIONS)

        # Those in the workload's folder or a copy of it, or else the nearest above, as for a script in a gem's bench/.
        #: (Workload, from: String) -> Array[String]
        def self.nearest(workload, from:)
          by_folder = (0..steps_to_top(workload)).map { |steps| matching(File.dirname(from, steps), "*.gemspec") }
          by_folder.find(&:any?).to_a
        end

        #: (String, String) -> Array[String]
        def self.matching(folder, glob)
          files = Dir.glob(glob, base: folder).map { |path| File.join(folder, System::Utf8.labelled(path)) }
          files.select { |file| File.file?(file) && File.readable?(file) }
        end

        # To the top of the repository or, outside one, a single step.
        #: (Workload) -> Integer
        def self.steps_to_top(workload)
          root = File.realpath(workload.root)
          steps = (0..root.count("/")).find { |count| File.exist?(File.join(File.dirname(root, count), ".git")) }
          [steps || 1, AppCopy::ANCESTORS].min.to_i
        end
        private_class_method :steps_to_top
      end
    end
  end
end
