# frozen_string_literal: true

require_relative "mysql_server"

module Railgauge
  # For tests on a real MariaDB or MySQL. Each server is started once, and every test begins with it bare.
  module MysqlCase
    SERVERS = {}
    GEMFILE = %(source "https://rubygems.org"\ngem "bigdecimal"\ngem "mysql2"\ngem "trilogy"\n)
    # With a binary log, as MySQL has by default.
    OPTIONS = {
      mariadb: MysqlServer::QUICK, mysql: MysqlServer::QUICK - ["--skip-log-bin"] + ["--sync-binlog=0"]
    }.freeze

    def self.server(product)
      SERVERS[product] ||= MysqlServer.new(Dir.mktmpdir("railgauge-mysql-"), product).tap do |server|
        Minitest.after_run do
          server.stop
          FileUtils.rm_rf(server.folder)
        end
        server.start(OPTIONS.fetch(product))
      end
    end

    # A Ruby in a bundle that has both drivers.
    def self.ruby(folder, gems: GEMFILE)
      gemfile = File.join(FileUtils.mkdir_p("#{folder}/drivers").first, "Gemfile")
      File.write(gemfile, gems)
      ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
      bundle = Rubies::BundleInstaller.new(ruby, gemfile).call {}
      ruby.command(env: bundle.env.merge("BUNDLE_GEMFILE" => gemfile), chdir: folder)
    end

    def self.shared_ruby
      @shared_ruby ||= begin
        folder = Dir.mktmpdir("railgauge-drivers-")
        Minitest.after_run { FileUtils.rm_rf(folder) }
        ruby(folder)
      end
    end

    # The role `app` is like Compose's MYSQL_USER: it has every right on `shop`, and those that `grants` names.
    def use_server(product = :mariadb, grants: ['`railgauge\_%`.*'])
      skip("#{product} is not installed") unless MysqlServer.programs(product)
      @server = MysqlCase.server(product)
      @server.databases.each { |name| @server.query("SET foreign_key_checks = 0; DROP DATABASE `#{name}`") }
      @server.query(<<~SQL)
        SET GLOBAL log_bin_trust_function_creators = 0;
        DROP USER IF EXISTS app@'127.0.0.1', app@localhost, app, ''@localhost;
        CREATE USER app IDENTIFIED BY 'p@ss word'; CREATE DATABASE shop;
        #{["shop.*", *grants].map { |target| "GRANT ALL ON #{target} TO app;" }.join}
      SQL
    end

    def shop_url(adapter = "mysql2", database: "shop") = @server.url(database, adapter:, login: "app:p%40ss%20word")

    def in_shop(sql) = @server.query(sql, database: "shop")
  end
end
