# frozen_string_literal: true

module Railgauge
  module Analysis
    module Drift
      # What one side of a comparison ran, as far as that tells whether another run measured the same.
      class Side < Value
        attr_reader :variant #: Variant
        attr_reader :commit #: String?
        # Its commit, and git's name for that commit's files. Empty if the files were in no commit.
        attr_reader :code #: Array[String]
        attr_reader :ruby #: String?
        # All else that the variant sets or has proven. It is only ever compared with another's.
        attr_reader :settings #: Array[top]

        #: (Variant, Pilot) -> Side
        def self.of(variant, pilot)
          commit = pilot.commit_of(variant.name)
          code = [commit, pilot.trees[commit.to_s]].compact
          new(variant:, commit:, code:, ruby: pilot.ruby_of(variant.name), settings: settings_of(variant, pilot))
        end

        # Paths differ from one checkout to the next. Where a value was not stored, only the name may tell it.
        #: (Variant, Pilot) -> Array[top]
        def self.settings_of(variant, pilot)
          setup = pilot.setup_of(variant.name)
          files = [*variant.requires, variant.gemfile, variant.patch].compact.map { |path| File.basename(path) }
          name = variant.name if variant.env.value?(System::Secrets::MASK)
          own = [variant.env, variant.ruby_flags, variant.after_boot, variant.server, variant.report_index, files, name]
          [setup&.jit, setup&.malloc, setup&.gc, *own]
        end
        private_class_method :settings_of

        #: (Side) -> bool
        def same_code?(other) = code.intersect?(other.code)

        #: (Side) -> bool
        def same_but_for_code?(other) = ruby == other.ruby && settings == other.settings
      end
    end
  end
end
