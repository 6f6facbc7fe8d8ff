# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Staging
    module Native
      # Sees to it that no variant of a workload runs code that was compiled from other sources or for another Ruby.
      class Builds
        EXTCONF = "{,ext/,ext/*/}extconf.rb" #: String

        # @rbs @slots: Array[Slot]
        # @rbs @workload: Workload
        # @rbs @leftovers: Leftovers
        # @rbs @notify: notify

        # Whether a workload has native code, which only a copy of its whole folder can keep apart.
        #: (Workload, Array[Variant]) -> bool
        def self.needed?(workload, variants)
          return false if workload.builtin
          return true if workload.build.any?

          gemspecs = Gemspecs.nearest(workload, from: File.realpath(workload.root))
          return true if gemspecs.any? { |gemspec| Gemspecs.extensions?(gemspec) }

          variants.any? { |variant| variant.ruby || variant.build } && Dir.glob(EXTCONF, base: workload.root).any?
        end

        # What `setup` leaves in one slot goes to all, and so would one variant's binary.
        #: (Array[Slot], Array[String]) -> void
        def self.refuse_shared(slots, changed_paths)
          library = changed_paths.find { |path| Products.library?(path) }
          return if library.nil? || slots.uniq { |slot| [slot.source, slot.launch.ruby.executable] }.one?

          workload = slots.fetch(0).workload
          raise InputError.new(
            "setup of #{workload.name} compiles #{library}, so every variant would run the first one's",
            at: workload.location("setup"), hint: "move that command to `build`, which runs in each variant's own copy"
          )
        end

        #: (Array[Slot], notify: notify) -> void
        def initialize(slots, notify:)
          @slots = slots
          @workload = slots.fetch(0).workload
          @leftovers = Leftovers.new(@workload)
          @notify = notify
        end

        # Yields the build of each slot whose files must change.
        #: () { (Build) -> void } -> void
        def each
          return if @workload.builtin || !@slots.all? { |slot| slot.copied? && slot.app_copy.whole }

          @slots.each do |slot|
            gemspecs = gemspecs_of(slot)
            build = Build.new(slot, gemspecs, @leftovers, notify: @notify)
            next unless build.compiles? || unfit_leftovers?

            yield build
            account_for_missing(slot, gemspecs)
          end
        end

        private

        #: () -> bool
        def unfit_leftovers? = foreign? && @leftovers.any?

        # Whether any variant has other sources or another Ruby than the working tree's binaries.
        # All are then treated alike.
        #: () -> bool
        def foreign? = @slots.any? { |slot| slot.revision || other_ruby?(slot) }

        #: (Slot) -> bool
        def other_ruby?(slot) = !File.identical?(slot.launch.ruby.executable, RbConfig.ruby)

        # A gem that the Gemfile names by its full path cannot be copied, so it is used as it is.
        #: (Slot) -> Array[String]
        def gemspecs_of(slot)
          gemspecs = LocalGems.new(slot).with_extensions
          within, outside = gemspecs.partition { |file| Relocation.within?(file, slot.folder) }
          return within if outside.empty? || !other_ruby?(slot)

          raise InputError.new(
            "variant #{slot.name} needs #{outside.first} built for its Ruby, but that lies outside its copy",
            at: slot.variant.location("ruby"),
            hint: "give the gem a relative `path:` in the Gemfile",
            variant: slot.name
          )
        end

        # A program may fall back to plain Ruby without its binary, and a change to the sources would then pass unseen.
        #: (Slot, Array[String]) -> void
        def account_for_missing(slot, gemspecs)
          missing = @leftovers.missing_in(slot)
          return if missing.empty?

          unbuilt = outside_gems(missing, slot, gemspecs).first if @workload.build.empty?
          refuse_unbuilt(slot, unbuilt) if unbuilt && outside_gems(sources_in(slot), slot, gemspecs).any?
          more = " and #{missing.size - 1} more" if missing.size > 1
          @notify.call("#{slot.name} runs without the working tree's #{missing.first}#{more}, which nothing built")
        end

        #: (Slot) -> Array[String]
        def sources_in(slot) = Dir.glob("**/*", base: slot.root).select { |path| Products.source?(path) }

        #: (Array[String], Slot, Array[String]) -> Array[String]
        def outside_gems(paths, slot, gemspecs)
          paths.reject do |path|
            gemspecs.any? { |gemspec| Relocation.within?(File.join(slot.root, path), File.dirname(gemspec)) }
          end
        end

        #: (Slot, String) -> bot
        def refuse_unbuilt(slot, binary)
          raise InputError.new(
            "variant #{slot.name} cannot use the working tree's #{binary}, and nothing says how to build its own",
            at: @workload.location("build"),
            hint: "give the workload a command such as `build: make`, or list the extension in a gemspec",
            variant: slot.name
          )
        end
      end
    end
  end
end
