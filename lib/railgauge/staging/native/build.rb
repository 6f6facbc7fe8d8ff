# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Native
      # Compiles one variant's code in its own copy and with its own Ruby: by the workload's `build`, and then each gem
      # that this left unbuilt, as RubyGems would.
      class Build
        # @rbs @slot: Slot
        # @rbs @gemspecs: Array[String]
        # @rbs @leftovers: Leftovers
        # @rbs @notify: notify

        # The gemspecs lie below the slot's folder.
        #: (Slot, Array[String], Leftovers, notify: notify) -> void
        def initialize(slot, gemspecs, leftovers, notify:)
          @slot = slot
          @gemspecs = gemspecs
          @leftovers = leftovers
          @notify = notify
        end

        #: () -> bool
        def compiles? = @slot.workload.build.any? || @gemspecs.any?

        #: (DataProvisioner) -> void
        def call(data)
          subject = "#{@slot.workload.name} for #{@slot.name}"
          @notify.call("Building #{subject}") if compiles?
          step = Cached::Step.new(@slot, Cached::Kind::BUILD, details)
          data.retry_with_copies { step.call { build } }
          @notify.call("Took the build of #{subject} from the cache") if step.from_cache?
        end

        private

        # Nil if a gem must first be copied from outside the workload's folder, which no step's trail would show.
        #: () -> Array[String]?
        def details
          return unless compiles? && @gemspecs.all? { |gemspec| Relocation.within?(File.realpath(gemspec), @slot.root) }

          places = @gemspecs.map { |gemspec| [gemspec, *@leftovers.libraries_of(File.dirname(gemspec), @slot)] }
          (@slot.workload.build + places + [@leftovers.copied_to(@slot)]).flat_map { |words| [*words, "\n"] }
        end

        #: () -> nil
        def build
          @leftovers.remove_from(@slot)
          @gemspecs.sort_by { |gemspec| gemspec.count("/") }.each { |gemspec| GemCopy.new(@slot, gemspec).make }
          run_commands.each { |gemspec| build_gem(gemspec) }
          nil
        end

        # Gives the gemspecs in whose folders they made no library.
        #: () -> Array[String]
        def run_commands
          before = @gemspecs.to_h { |gemspec| [gemspec, libraries_beside(gemspec)] }
          @slot.workload.build.each { |words| run(words, purpose: "build") }
          @gemspecs.select { |gemspec| libraries_beside(gemspec) == before.fetch(gemspec) }
        end

        # When each was written, by path.
        #: (String) -> Hash[String, Time]
        def libraries_beside(gemspec)
          folder = File.dirname(gemspec)
          paths = Dir.glob("**/*", base: folder).select { |path| Products.library?(path) }
          paths.to_h { |path| [path, File.lstat(File.join(folder, path)).ctime] }
        end

        #: (String) -> void
        def build_gem(gemspec)
          places = @leftovers.libraries_of(File.dirname(gemspec), @slot)
          words = ["MAKEFLAGS=-j#{System::Host.compile_job_count}", *Task.probe_words("extensions"), gemspec, *places]
          run(words, purpose: "building #{File.basename(gemspec)}")
        rescue MeasureError => error
          hint = "it needs a C compiler, make, and this Ruby's headers; `build` can give the commands instead"
          raise MeasureError.new(error.message, details: error.details, hint: error.hint || hint, variant: @slot.name)
        end

        #: (Array[String], purpose: String) -> void
        def run(words, purpose:)
          path = Rubies::CompilerLinks.path_for(@slot.launch.ruby.config, @slot.commands.plain_ruby.env["PATH"])
          Task.new(@slot, ["PATH=#{path}", *words], purpose:).run
        end
      end
    end
  end
end
