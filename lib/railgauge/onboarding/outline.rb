# frozen_string_literal: true

module Railgauge
  module Onboarding
    # What an app's files say of it, before anything is run.
    class Outline
      SERVERS = {
        "pitchfork" => "pitchfork --listen 127.0.0.1:{port} --env production", "unicorn" => "unicorn --listen 127.0.0.1:{port} --env production",
        "falcon" => "falcon serve --bind http://127.0.0.1:{port} --count 1"
      }.freeze #: Hash[String, String]

      attr_reader :root #: String

      #: (String) -> void
      def initialize(folder)
        @root = Config::Folder.utf8(File.expand_path(folder))
        return if File.file?(File.join(root, "config.ru"))

        raise InputError.new("#{root} has no config.ru", hint: "run `railgauge init` in the folder of a Rails or Rack app, or give that folder")
      end

      #: () -> bool
      def rails? = %w[application environment].all? { |name| File.file?(File.join(root, "config/#{name}.rb")) }

      #: () -> bool
      def database? = rails? && File.file?(File.join(root, "config/database.yml"))

      # An app that has one of these as well as Puma has Puma for development.
      #: () -> String?
      def server = SERVERS.keys.find { |name| read("{Gemfile,gems.rb}").match?(/^\s*gem\W+#{name}["']/) }

      # The server's own configuration file is left out, since its addresses and pid files are those of the real server.
      #: () -> Workload
      def workload
        name = Config::Name.from(File.basename(root))
        Workload.new(name:, root:, paths: ["/"], server: ServerSettings.new(command: server&.then { |found| SERVERS.fetch(found).split }))
      end

      # For a Rack app: the home page, and any that a line such as Sinatra's `get "/about"` declares.
      #: () -> Array[Draft]
      def pages
        paths = ["/", *read("{config.ru,*.rb,{app,lib}/*.rb}").scan(%r{^\s*(?:get|map)\W+(/[\w/.-]*)["']}).flatten].uniq.grep_v(RouteDrafts::AVOIDED)
        paths.first(RouteDrafts::MOST).map { |path| Draft.new(name: path, lines: ["user.get #{Literal.of(path)}"]) }
      end

      private

      #: (String) -> String
      def read(pattern) = Dir.glob(pattern, base: root).map { |path| File.join(root, path) }.select { |file| File.file?(file) }.map { |file| File.read(file, encoding: "UTF-8").scrub }.join("\n")
    end
  end
end
