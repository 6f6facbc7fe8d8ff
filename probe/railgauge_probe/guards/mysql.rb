# frozen_string_literal: true

require_relative "../database_copies"
require_relative "../fence/vouchers"
require_relative "../mysql_routing"
require_relative "../mysql_target"

module RailgaugeProbe
  module Guards
    # Sends the app to copies of its MySQL databases, which the controller makes on the same server.
    module Mysql
      KIND = "MySQL database"
      COPIES = DatabaseCopies.of("MySQL")
      SHARED = RailgaugeProbe.on?("shared_database")
      DRIVERS = {"Mysql2::Client" => "mysql2", "Trilogy" => "trilogy"}.freeze
      TASKS = "ActiveRecord::Tasks::MySQLDatabaseTasks"
      SERVER_ARGUMENT = /\A--(?:host|port|socket|password)=/

      DRIVERS.each do |client, driver|
        Guards.wrap(client, :initialize) do |original, arguments, _block|
          target = MysqlTarget.new(driver, arguments.first || {})
          next connect(original, target) unless SHARED

          UserServers.check_database(KIND, [target.address])
          original.call(*arguments)
        end
        next if SHARED

        Guards.on_load(client) { |loaded| route_queries(loaded) }

        Guards.wrap(client, :prepare) do |original, (sql), _block|
          original.call(routing_of(original.receiver).statement(sql))
        end

        [:select_db, :change_db].each do |name|
          Guards.wrap(client, name) do |original, (database), _block|
            original.call(routing_of(original.receiver).database(database))
          end
        end
      end

      # Rails loads and dumps structure.sql with mysql and mysqldump, which it hands the server and the database.
      unless SHARED
        Guards.wrap(TASKS, :prepare_command_options) do |original, _arguments, _block|
          original.call.reject { |word| word =~ SERVER_ARGUMENT } + server_arguments(original.receiver)
        end

        Guards.wrap(TASKS, :run_cmd) { |original, arguments, _block| original.call(*naming_copies(arguments)) }
      end

      def self.connect(original, target)
        client = original.receiver
        copy = copy_for(target)
        routing = routing_for(target, copy)
        client.instance_variable_set(:@railgauge_routing, routing)
        options = target.leading_to(copy).options
        options[:init_command] = routing.statement(options[:init_command]) if options[:init_command]
        Fence::Vouchers.connecting do
          Fence::Vouchers.vouch
          original.call(options)
        end
        follow_option_file(client) if target.nameless? && (options[:default_file] || options[:default_group])
      end

      # Any copy on its server will do for a connection that names no database of the user's.
      def self.copy_for(target)
        copy = DatabaseCopies.find(COPIES, target.key, target.database, [[target.host, target.port]])
        copy ||= COPIES.find { |any| any.at?(target.host, target.port) } if target.nameless?
        copy || want(target)
      end

      def self.want(target)
        Guards.refuse(KIND, "original" => target.key, "connection" => target.fields)
      end

      # A database that a statement turns to wants a copy too.
      def self.routing_for(target, copy)
        led = target.leading_to(copy)
        beside = COPIES.select do |other|
          other.at?(copy.host, copy.port) || other.key == led.with(database: other.original).key
        end
        MysqlRouting.new(beside) { |name| want(led.with(database: name)) }
      end

      # my.cnf may have named one.
      def self.follow_option_file(client)
        name = client.query("SELECT DATABASE()", as: :array).first.first
        client.select_db(name) if name
      end

      def self.routing_of(client)
        client.instance_variable_get(:@railgauge_routing)
      end

      # A plain method, since `Guards.wrap` would allocate for every query. Only the drivers' newer versions have the
      # private one.
      def self.route_queries(client)
        name = [:_query, :query].find { |each| client.method_defined?(each) || client.private_method_defined?(each) }
        return if name.nil? || client.private_method_defined?(:railgauge_query)

        own = Guards.own_method(client, name)
        rest = {1 => "", 2 => ", options"}.fetch(own.arity, ", *rest")
        client.send(:define_method, :railgauge_query, own)
        client.send(:remove_method, name)
        client.class_eval <<-RUBY, __FILE__, __LINE__ + 1
          def #{name}(sql#{rest})
            railgauge_query(@railgauge_routing.statement(sql)#{rest})
          end
        RUBY
        client.send(:private, :railgauge_query, *([name] - [:query]))
      end

      # Before Rails 6.1, the settings have another name.
      def self.server_arguments(tasks)
        settings = tasks.instance_variable_get(:@configuration_hash) || tasks.instance_variable_get(:@configuration)
        target = MysqlTarget.new("mysql2", settings)
        led = target.leading_to(copy_for(target)).options
        server = led[:socket] ? ["--protocol=SOCKET"] : ["--protocol=TCP", "--port=#{led[:port]}"]
        # The programs read this variable, and every user of the machine can read their arguments.
        led.delete(:password) if led[:password] == ENV["MYSQL_PWD"]
        server + [:host, :socket, :password].select { |name| led[name] }.map { |name| "--#{name}=#{led[name]}" }
      end

      # The same words, at any depth, with each original's name changed to its copy's.
      def self.naming_copies(words)
        words.map do |word|
          next naming_copies(word) if word.is_a?(Array)
          next word unless word.is_a?(String)

          word.sub(/(?<=\A--ignore-table=)[^.]+|\A[^-].*/m) do |name|
            copy = DatabaseCopies.named(name, COPIES)
            copy ? copy.name : name
          end
        end
      end
    end
  end
end
