# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Revisions
      # The files of the working tree that a revision gets where it has none of its own: databases, keys and local
      # settings. New code and compiled code are part of no revision.
      class Companions
        NEW_CODE = %r{
          \A(app|lib|config|db|ext)/.*\.(rb|erb|rake|haml|slim|jbuilder)\z |
          \.(c|cc|cpp|cxx|h|hpp|rs|gemspec)\z
        }x #: Regexp
        HISTORY = %r{(\A|/)\.git(/|\z)} #: Regexp

        # @rbs @workload: Workload
        # @rbs @working: AppFiles

        #: (Workload, AppFiles) -> void
        def initialize(workload, working)
          @workload = workload
          @working = working
        end

        # `root` is the workload's folder within `tree`, the top of the revision's files.
        #: (String, tree: String) -> void
        def copy_to(root, tree:)
          paths.each do |path|
            target = File.join(root, path)
            copy(File.join(@working.root, path), target) if OwnPlace.make_for(target, within: tree)
          end
        end

        private

        #: () -> Array[String]
        def paths
          present = @working.entries.reject { |path, stat| stat.directory? && !linked?(path) }.keys
          tree = WorkingTree.new(@working.root)
          untracked = (present - tree.tracked).reject { |path| path.b.match?(HISTORY) }
          new_code = tree.added.select { |path| path.b.match?(NEW_CODE) }
          wanted = (untracked - new_code) | (present & paths_in_commands)
          wanted - Native::Products.new(@working).paths
        end

        # A revision may be older than the files that the experiment's own commands name.
        #: () -> Array[String]
        def paths_in_commands
          commands = [*@workload.build, *@workload.setup, *@workload.reset, @workload.command.to_a]
          words = [*commands.flatten, @workload.script].compact
          words.map { |word| word.delete_prefix("./").delete_prefix("#{@workload.root}/") }
        end

        #: (String) -> bool
        def linked?(path) = File.basename(path) == AppFiles::LINKED

        #: (String, String) -> void
        def copy(source, target)
          return if File.exist?(target) || File.symlink?(target)

          if linked?(source)
            File.symlink(source, target)
          else
            FileUtils.copy_entry(source, target, true)
          end
        end
      end
    end
  end
end
