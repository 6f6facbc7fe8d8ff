# frozen_string_literal: true

module RailgaugeProbe
  # Puts the probe between the app and the libraries that reach outside it, as each of them loads.
  module Guards
    class Refused < StandardError
    end

    # Building a message is the app's work, and sending it is not.
    class Nowhere
      def settings
        {}
      end

      def deliver!(_message)
      end
    end

    NAME_OF = Module.instance_method(:name)
    TABLE = {}

    # The block gets the original method, the arguments and the block. It may come to run twice for one call.
    def self.wrap(class_name, method_name, singleton = false, &wrapper)
      TABLE[class_name] = [method_name, singleton, wrapper]
    end

    # The event fires only at the end of a class body, so requests pay nothing.
    def self.watch
      return watch_requires unless Jit.bears_tracing?

      TracePoint.new(:end) do |point|
        method_name, singleton, wrapper = TABLE[NAME_OF.bind(point.self).call]
        install(singleton ? point.self.singleton_class : point.self, method_name, wrapper) if wrapper
      end.enable
    end

    # Bundler undoes a `require` that is patched into Kernel, so this one stands in front of it.
    def self.watch_requires
      for_objects, for_kernel = Array.new(2) do
        Module.new { define_method(:require) { |feature| super(feature).tap { |loaded| Guards.install_loaded if loaded } } }
      end
      for_objects.send(:private, :require)
      Object.send(:include, for_objects)
      Kernel.singleton_class.send(:prepend, for_kernel)
    end

    def self.install_loaded
      TABLE.each do |class_name, (method_name, singleton, wrapper)|
        found = class_name.split("::").reduce(Object) do |scope, name|
          scope.const_get(name, false) if scope.is_a?(Module) && !scope.autoload?(name) && scope.const_defined?(name, false)
        end
        install(singleton ? found.singleton_class : found, method_name, wrapper) if found.is_a?(Module)
      end
    end

    # Not by `prepend`, which recurses for ever once an app patches the same method with an alias.
    def self.install(target, name, wrapper)
      return unless target.method_defined?(name) || target.private_method_defined?(name)

      original = target.instance_method(name)
      return if Array(original.source_location).first == __FILE__

      target.send(:alias_method, name, name) # Keeps Ruby from warning of the redefinition.
      target.send(:define_method, name) { |*arguments, &block| wrapper.call(original.bind(self), arguments, block) }
      target.send(:ruby2_keywords, name) if target.respond_to?(:ruby2_keywords, true)
    end

    def self.forbid(class_name, kind)
      wrap(class_name, :initialize) { refuse(kind) }
    end

    wrap("Mail::Message", :delivery_method) { |original, arguments, _| arguments.empty? ? Nowhere.new : original.call(*arguments) }

    # The controller then makes a private one and starts again, or says why it cannot.
    def self.refuse(kind, fields = {})
      Record.announce("copy_wanted", fields.merge("kind" => kind))
      raise Refused, "Railgauge has no copy of this #{kind}, and will not let a trial use the original"
    end

    # Where a file or folder outside the trial's copy of the app is kept instead. Nil if it is private already.
    def self.stand_in(path)
      real = real_path(path)
      return if real.b.start_with?(RailgaugeProbe.setting("slot").b + "/")

      File.join(RailgaugeProbe.setting("outside"), "#{real.b.sum(32)}-#{File.basename(real)}")
    end

    def self.real_path(path)
      File.realdirpath(path)
    rescue SystemCallError
      parent = File.dirname(File.expand_path(path))
      File.join(real_path(parent), File.basename(path))
    end
  end
end
