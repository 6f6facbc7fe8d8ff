# frozen_string_literal: true

module RailgaugeProbe
  # Puts the probe between the app and the libraries that reach outside it, as each of them loads. Each file in guards/
  # looks after one store, by calling `wrap` or `forbid`.
  module Guards
    # Stops the app on its way to something that the trial has no copy of.
    class Refused < StandardError
    end

    # What stands in front of one method.
    Guard = Struct.new(:method_name, :singleton, :wrapper) do
      def owner_in(guarded)
        singleton ? guarded.singleton_class : guarded
      end
    end

    # A class may have a `name` of its own.
    NAME_OF = Module.instance_method(:name)
    # The guards of each class, by its name.
    TABLE = {}
    # What to do once a class has loaded, by its name.
    ON_LOAD = {}
    # The files that wait for a namespace to be loaded, because loading the probe counts in a command's time. Any file
    # that is not named here is loaded at once.
    WAITING = {
      "ActiveRecord" => %w[mysql other_databases postgres rails_databases],
      "ActiveStorage" => %w[active_storage],
      "ActiveSupport" => %w[credentials file_cache shared_cache],
      "Curl" => %w[c_clients],
      "Dalli" => %w[memcached],
      "Ethon" => %w[c_clients],
      "Hiredis" => %w[c_clients],
      "Mail" => %w[mail],
      "Mongo" => %w[mongo],
      "Mysql2" => %w[mysql],
      "OCI8" => %w[other_databases],
      "PG" => %w[postgres],
      "Rails" => %w[database_urls],
      "Redis" => %w[redis],
      "RedisClient" => %w[c_clients redis],
      "SQLite3" => %w[sqlite],
      "Sequel" => %w[other_databases],
      "TinyTds" => %w[other_databases],
      "Trilogy" => %w[mysql]
    }

    # A process may come here by several of the probe's entries.
    def self.start
      return if defined?(@started)

      @started = true
      load_unlisted
      install_loaded
      Jit.bears_tracing? ? watch_class_bodies : watch_requires(//)
    end

    def self.fenced?
      %w[kernel probe].include?(RailgaugeProbe.setting("guard"))
    end

    # A Java class has no body that would tell of its loading, so on JRuby no file waits.
    def self.load_unlisted
      WAITING.clear if RUBY_ENGINE == "jruby"
      names = Dir.entries(File.join(__dir__, "guards")).map { |file| file[/\A(\w+)\.rb\z/, 1] }
      load_files(names.compact.sort - WAITING.values.flatten)
    end

    # It stays listed until its files are loaded, so that another thread waits for them too.
    def self.load_for(namespace)
      load_files(WAITING.fetch(namespace, []))
      WAITING.delete(namespace)
    end

    def self.load_files(names)
      names.each { |name| require_relative "guards/#{name}" }
    end

    # The block gets the original method, the arguments and the block. It may come to run twice for one call.
    # Of several guards on one method, the last is called first.
    def self.wrap(class_name, method_name, singleton: false, &wrapper)
      (TABLE[class_name] ||= []) << Guard.new(method_name, singleton, wrapper)
    end

    # The block gets the class, and runs again whenever that may have changed.
    def self.on_load(class_name, &block)
      TABLE[class_name] ||= []
      (ON_LOAD[class_name] ||= []) << block
    end

    # For a client of a store that Railgauge cannot copy.
    def self.forbid(class_name, kind)
      wrap(class_name, :initialize) { refuse(kind) }
    end

    # The controller then makes a private one and starts again, or says why it cannot.
    def self.refuse(kind, fields = {})
      Record.announce("copy_wanted", fields.merge("kind" => kind))
      raise Refused, "Railgauge has no copy of this #{kind}, and will not let a trial use the original"
    end

    # The event fires only at the end of a class body, so requests pay nothing.
    def self.watch_class_bodies
      trace = TracePoint.new(:end) do |point|
        class_name = NAME_OF.bind(point.self).call
        load_for(class_name.partition("::").first) if class_name
        install(class_name, point.self) if TABLE.key?(class_name)
      end
      trace.enable
    end

    # Bundler undoes a `require` that is patched into Kernel, so this one stands in front of it.
    def self.watch_requires(features)
      for_objects = require_hook(features)
      for_objects.send(:private, :require)
      Object.send(:include, for_objects)
      Kernel.singleton_class.send(:prepend, require_hook(features))
    end

    def self.require_hook(features)
      Module.new do
        define_method(:require) do |feature|
          loaded = super(feature)
          Guards.install_loaded if loaded && feature.to_s.b =~ features
          loaded
        end
      end
    end

    def self.install_loaded
      WAITING.keys.each { |namespace| load_for(namespace) if loaded_constant(namespace) }
      TABLE.keys.each do |class_name|
        guarded = loaded_constant(class_name)
        install(class_name, guarded) if guarded.is_a?(Module)
      end
    end

    # Nil until it has loaded. Asking sets off no autoload.
    def self.loaded_constant(path)
      path.split("::").reduce(Object) do |scope, name|
        break unless scope.is_a?(Module)
        break if scope.autoload?(name) || !scope.const_defined?(name, false)

        scope.const_get(name, false)
      end
    end

    def self.install(class_name, guarded)
      ON_LOAD.fetch(class_name, []).each { |block| block.call(guarded) }
      missing = TABLE[class_name].select { |guard| unguarded?(guard.owner_in(guarded), guard.method_name) }
      missing.each { |guard| replace(guard.owner_in(guarded), guard.method_name, guard.wrapper) }
    end

    def self.unguarded?(owner, name)
      return false unless owner.method_defined?(name) || owner.private_method_defined?(name)

      method = own_method(owner, name)
      !method.nil? && Array(method.source_location).first != __FILE__
    end

    # The one behind any module that is prepended to the class, as trilogy's lock is.
    def self.own_method(owner, name)
      in_front = owner.ancestors.take_while { |ancestor| ancestor != owner }
      method = owner.instance_method(name)
      method = method.super_method while method && in_front.include?(method.owner)
      method
    end

    # Not by `prepend`, which recurses for ever once an app patches the same method with an alias.
    def self.replace(owner, name, wrapper)
      original = own_method(owner, name)
      owner.send(:alias_method, name, name) # Keeps Ruby from warning of the redefinition.
      owner.send(:define_method, name) { |*arguments, &block| wrapper.call(original.bind(self), arguments, block) }
      owner.send(:ruby2_keywords, name) if owner.respond_to?(:ruby2_keywords, true)
    end
  end
end
