# frozen_string_literal: true

module Railgauge
  module Staging
    module Revisions
      # All that one variant's files say of their Ruby, in the workload's folder and above it in the repository.
      class RubyPins
        # @rbs @repository: Repository
        # @rbs @pins: Array[RubyPin]

        # Without a commit, it is the working tree.
        #: (Workload, Repository, commit: String?) -> void
        def initialize(workload, repository, commit:)
          @repository = repository
          files = files_by_path(workload)
          texts = commit ? texts_at(commit, files.keys) : working_texts(files.keys)
          pins = files.filter_map { |path, file| RubyPin.parse(file, texts.fetch(path, "")) }
          # A range says less than a version does.
          exact = pins.select(&:name)
          @pins = exact.any? ? exact : pins
        end

        # That file's, or else the one that counts most.
        #: (String) -> RubyPin?
        def from(file) = @pins.find { |pin| pin.file == file } || @pins.first

        private

        # The names of RubyPin::FILES by their paths from the top, the nearest first.
        #: (Workload) -> Hash[String, String]
        def files_by_path(workload)
          names = File.realpath(workload.root).delete_prefix(@repository.working).split("/").reject(&:empty?)
          pairs = names.size.downto(0).flat_map do |depth|
            own_gemfile = workload.bundled && depth == names.size
            files = own_gemfile ? RubyPin::FILES : RubyPin::FILES - RubyPin::GEMFILES
            files.map { |file| [[*names.first(depth), file].join("/"), file] } #: Array[[String, String]]
          end
          pairs.to_h
        end

        #: (Array[String]) -> Hash[String, String]
        def working_texts(paths)
          present = paths.select { |path| File.file?(File.join(@repository.working, path)) }
          present.to_h { |path| [path, File.binread(File.join(@repository.working, path))] }
        end

        # A file that git does not track goes with every revision.
        #: (String, Array[String]) -> Hash[String, String]
        def texts_at(commit, paths)
          untracked = working_texts(paths).except(*@repository.working_entries(paths:).map(&:path))
          entries = @repository.entries_at(commit, paths:)
          untracked.merge(entries.to_h { |entry| [entry.path, text_of(entry, commit).to_s] })
        end

        #: (Entry, String) -> String?
        def text_of(entry, commit)
          text = @repository.read(entry)
          return text unless entry.link?

          path = File.expand_path("../#{text}", "/#{entry.path}").delete_prefix("/")
          target = @repository.entries_at(commit, paths: [path]).first
          @repository.read(target) if target
        end
      end
    end
  end
end
