# frozen_string_literal: true

module RailgaugeProbe
  # Puts the probe between the app and the libraries that reach outside it, as each of them loads.
  module Guards
    class Refused < StandardError
    end

    # Building a message is the app's work, and sending it is not.
    module Mail
      class Nowhere
        def settings
          {}
        end

        def deliver!(_message)
        end
      end

      def delivery_method(*arguments)
        arguments.empty? ? Nowhere.new : super
      end
    end

    NAME_OF = Module.instance_method(:name)
    TABLE = {"Mail::Message" => Mail}

    # The event fires only at the end of a class body, so requests pay nothing.
    def self.watch
      TracePoint.new(:end) do |point|
        name = NAME_OF.bind(point.self).call # standard:disable Performance/BindCall -- not in Ruby 2.0
        point.self.send(:prepend, TABLE[name]) if TABLE[name]
        point.self.singleton_class.send(:prepend, TABLE["#{name}."]) if name == "PG::Connection" && TABLE["#{name}."]
      end.enable
    end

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
