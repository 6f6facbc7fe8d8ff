# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # Refuses a revision whose Gemfile leads back to the working tree, as a `path:` that is written in full does.
      module PathGems
        #: (Slot) -> void
        def self.check(slot)
          gemspecs = slot.revision ? Native::LocalGems.new(slot).of_bundle : [] #: Array[String]
          top = Repository.around(slot.workload.root)&.working if gemspecs.any?
          stray = gemspecs.map { |file| File.realpath(file) }.find { |file| tracked?(file, top) } if top
          return unless stray

          raise InputError.new(
            "variant #{slot.name} has a ref, but its Gemfile takes #{stray} from the working tree",
            at: slot.variant.location("ref"),
            hint: "give the gem a relative `path:` in the Gemfile",
            variant: slot.name
          )
        end

        #: (String, String) -> bool
        def self.tracked?(file, top)
          Relocation.within?(file, top) && WorkingTree.new(File.dirname(file)).tracked.include?(File.basename(file))
        end
        private_class_method :tracked?
      end
    end
  end
end
