# frozen_string_literal: true

module Railgauge
  module Config
    module Arguments
      # The first argument of `compare`: an app, a script, or the name of something built in.
      class Target
        LOCATION = Location.new(file: "argument 1") #: Location
        BUILTIN_PREFIX = "builtin:" #: String
        # Every app or benchmark has one of these, so its folder's name says more.
        USUAL_FILES = %r{/(config\.ru|benchmark\.rb)\z} #: Regexp

        # @rbs @text: String
        # @rbs @folder: Folder

        #: (String, Folder) -> void
        def initialize(argument, folder)
          @text = Field.at(System::Utf8.labelled(argument), location, label: "the app").text
          @folder = folder
        end

        #: () -> Location
        def location = LOCATION

        #: () -> String
        def path = @folder.expand(@text)

        # For the experiment, and for its workload.
        #: () -> String
        def name
          ending = script? ? ".rb" : ""
          Name.from(builtin_name || File.basename(path.sub(USUAL_FILES, ""), ending))
        end

        # The workload as a file would give it. An app is asked for its home page, unless the options say otherwise.
        #: (Options) -> Node
        def workload_node(options)
          entries = options.workload_entries
          entries["paths"] = Node.scalar("/", location) if own_app? && !options.traffic?
          entries[program_key] = Node.scalar(builtin_name || @text, location)
          Node.map(entries, location)
        end

        #: () -> bool
        def script?
          return File.basename(path) != "config.ru" if File.file?(path)

          path.end_with?(".rb") && !File.directory?(path)
        end

        private

        # A folder of the user's own wins over a built-in app of the same name.
        #: () -> String?
        def builtin_name
          return if File.exist?(path)
          return @text.delete_prefix(BUILTIN_PREFIX) if @text.start_with?(BUILTIN_PREFIX)

          @text if Builtin::NAMES.include?(@text) || @text == SuiteReader::CORE
        end

        #: () -> bool
        def own_app? = !script? && !builtin_name

        #: () -> String
        def program_key
          return "script" if script?
          return "app" if own_app?

          (builtin_name == SuiteReader::CORE) ? "suite" : "builtin"
        end
      end
    end
  end
end
