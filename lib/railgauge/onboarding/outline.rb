# frozen_string_literal: true

module Railgauge
  module Onboarding
    # What an app's files say of it, before anything is run.
    class Outline
      # By the name of its gem, the command of each server other than Puma. The server's own configuration file is left
      # out, since its addresses and pid files are those of the real server.
      SERVERS = {
        "pitchfork" => "pitchfork --listen 127.0.0.1:{port} --env production",
        "unicorn" => "unicorn --listen 127.0.0.1:{port} --env production",
        "falcon" => "falcon serve --bind http://127.0.0.1:{port} --count 1"
      }.freeze #: Hash[String, String]

      attr_reader :root #: String

      #: (String) -> void
      def initialize(folder)
        @root = System::Utf8.labelled(File.expand_path(folder))
        return if file?("config.ru")

        raise InputError.new("#{root} has no config.ru",
          hint: "run `railgauge init` in the folder of a Rails or Rack app, or give that folder")
      end

      #: () -> bool
      def rails? = file?("config/application.rb") && file?("config/environment.rb")

      #: () -> bool
      def active_record? = rails? && files("db/{schema.rb,structure.sql,migrate/*.rb}").any?

      #: () -> bool
      def database? = (rails? && file?("config/database.yml")) || (active_record? && ENV.key?("DATABASE_URL"))

      # Such as "a Rails app under Puma".
      #: () -> String
      def description = "a #{rails? ? "Rails" : "Rack"} app under #{(server || "puma").capitalize}"

      # The app's folder, and those above it within its repository.
      #: () -> Array[String]
      def folders_upward = (0..System::Git.depth(root)).map { |levels| File.dirname(root, levels) }

      # Nil is Puma. An app that has another server as well as Puma has Puma for development.
      #: () -> String?
      def server
        gemfiles = files("{Gemfile,gems.rb}").map { |file| AppText.read(file) }
        SERVERS.keys.find { |name| gemfiles.any?(/^\s*gem\W+#{name}["']/) }
      end

      #: () -> Workload
      def workload
        gem_name = server
        command = SERVERS.fetch(gem_name).split if gem_name
        name = Config::Name.from(File.basename(root))
        Workload.new(name:, root:, paths: ["/"], server: ServerSettings.new(command:))
      end

      # The full paths of the app's files that match.
      #: (String) -> Array[String]
      def files(pattern)
        paths = Dir.glob(pattern, File::FNM_DOTMATCH, base: root)
        paths.map { |path| File.join(root, path) }.select { |file| File.file?(file) }
      end

      private

      #: (String) -> bool
      def file?(path) = File.file?(File.join(root, path))
    end
  end
end
