# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Revisions
      # The files that belong to the experiment and not to the program. Every revision gets those of the working tree.
      class ExperimentFiles
        FOLDER = "railgauge" #: String
        # These are the program, even where a command names them. The working tree's would hide the change.
        PROGRAM = %r{\A((app|lib|config|ext|exe)/|bin/(rails|rake|bundle)\z|Gemfile|config\.ru\z)} #: Regexp

        # @rbs @workload: Workload
        # @rbs @variant: Variant
        # @rbs @top: String
        # @rbs @root: String

        # `top` is that of the working tree.
        #: (Workload, Variant, top: String) -> void
        def initialize(workload, variant, top:)
          @workload = workload
          @variant = variant
          @top = top
          @root = File.realpath(workload.root)
        end

        # Takes the top of a revision's files.
        #: (String) -> void
        def copy_to(tree)
          sources = (folders + named_files).select { |source| Relocation.within?(source, @top) }
          sources.each { |source| replace(File.join(tree, source.delete_prefix(@top)), source, tree:) }
        end

        private

        # In the app, and beside the experiment file. A folder of that name which holds the app is the program.
        #: () -> Array[String]
        def folders
          experiment_file = @workload.location&.file.to_s
          beside = File.realpath(File.dirname(experiment_file)) if File.file?(experiment_file)
          candidates = [@root, beside].compact.uniq.map { |parent| File.join(parent, FOLDER) }
          candidates.select { |folder| File.directory?(folder) && !Relocation.within?(@root, folder) }
        end

        #: () -> Array[String]
        def named_files
          named = files_among([@workload.scenario, @workload.setup, @workload.reset, @variant.requires].flatten)
          measured = files_among([@workload.script, @workload.command, @workload.server.command].flatten)
          (named - measured).reject { |file| file.delete_prefix("#{@root}/").b.match?(PROGRAM) }
        end

        # A word may also be an option or a variable with a file for its value.
        #: (Array[String?]) -> Array[String]
        def files_among(words)
          names = words.compact.flat_map { |word| [word, word.partition("=").last] }
          paths = names.reject { |name| name.include?("\0") }.map { |name| File.absolute_path(name, @root) }
          files = paths.select { |path| File.file?(path) }
          files.map { |file| File.join(File.realpath(File.dirname(file)), File.basename(file)) }.uniq
        end

        #: (String, String, tree: String) -> void
        def replace(target, source, tree:)
          return unless OwnPlace.make_for(target, within: tree)

          FileUtils.rm_rf(target)
          FileUtils.copy_entry(File.realpath(source), target, true)
        end
      end
    end
  end
end
