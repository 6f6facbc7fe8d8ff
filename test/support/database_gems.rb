# frozen_string_literal: true

module Railgauge
  # Every database driver, with Active Record and Sequel, beside the forum's gems, which are compiled already.
  module DatabaseGems
    NAMES = %w[mysql2 trilogy sequel sequel-activerecord_connection sequel-rails].freeze

    # The same as `install`, once for all tests.
    def self.shared
      @shared ||= begin
        folder = Dir.mktmpdir("railgauge-gems-")
        Minitest.after_run { FileUtils.rm_rf(folder) }
        install(folder)
      end
    end

    # Gives the variables under which a program finds them.
    def self.install(folder)
      FileUtils.mkdir_p(folder)
      FileUtils.cp(Dir.glob("#{ROOT}/workloads/forum/Gemfile*"), folder)
      gemfile = File.join(folder, "Gemfile")
      File.write(gemfile, NAMES.map { |name| "gem #{name.inspect}\n" }.join, mode: "a")
      settings = {"BUNDLE_WITH" => "postgresql"}
      ruby = Rubies::Interpreter.for(Variant.new(name: "plain"))
      bundle = Rubies::BundleInstaller.new(ruby, gemfile, settings:).call {}
      bundle.env.merge(settings, {"BUNDLE_GEMFILE" => gemfile})
    end
  end
end
