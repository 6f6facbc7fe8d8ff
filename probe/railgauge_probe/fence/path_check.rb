# frozen_string_literal: true

require_relative "app_line"
require_relative "link_walk"
require_relative "open_mode"
require_relative "refusals"
require_relative "write_rules"

module RailgaugeProbe
  module Fence
    # Refuses a change to a file as the kernel's fence does. One that could not take effect is left to the system, which
    # has its own error for it.
    module PathCheck
      # The probe's own files, and the descriptors that are open already, which macOS gives no other path.
      ALWAYS_OPEN = [File.realpath(FOLDER).b, "/dev/fd".b].freeze

      # Nil for what is no file's name, such as a stream or a descriptor.
      def self.name_in(argument)
        return argument.to_path if argument.respond_to?(:to_path)

        argument.to_str if argument.respond_to?(:to_str)
      end

      # Gives what to open: the argument, or a file of the trial's own for a log that an earlier use has left in /tmp.
      def self.open(argument, flags)
        return argument if (flags & OpenMode::WRITING).zero?

        path = real_path(argument, true)
        takes_effect = path && ((flags & File::CREAT) != 0 || WriteRules.exist?(path))
        return argument unless takes_effect
        return argument if WriteRules.shared_temp?(path) || permit?(path)

        refuse(path) unless (flags & OpenMode::APPENDING) == OpenMode::APPENDING && WriteRules.left_log?(path)
        WriteRules.stand_in_for_log(path).tap { |log| File.open(log, "a").close }
      end

      def self.make(argument)
        path = real_path(argument, false)
        demand(path) if path && !WriteRules.exist?(path)
      end

      # Gives the real path.
      def self.change(argument, follow)
        path = real_path(argument, follow)
        demand(path) if path && WriteRules.exist?(path)
        path
      end

      def self.replace(argument)
        path = real_path(argument, false)
        demand(path) if path
      end

      # The rules keep their ledger with the very methods that are judged here.
      def self.permit?(path)
        return true if Thread.current[:railgauge_in_rules]
        return true if ALWAYS_OPEN.any? { |folder| WriteRules.within?(path, folder) }

        in_rules { WriteRules.permit?(path) }
      end

      # For an entry that has just been removed.
      def self.release(path)
        in_rules { WriteRules.release(path) } if path && WriteRules.shared_temp?(File.dirname(path))
      end

      def self.real_path(argument, follow)
        name = name_in(argument)
        return if name.nil? || name.empty?

        (RUBY_ENGINE == "jruby") ? LinkWalk.real_path(name, follow) : WriteRules.real_path(name, follow)
      end

      def self.in_rules
        Thread.current[:railgauge_in_rules] = true
        yield
      ensure
        Thread.current[:railgauge_in_rules] = nil
      end

      def self.demand(path)
        refuse(path) unless permit?(path)
      end

      def self.refuse(path)
        Refusals.announce("write", path) { AppLine.fields }
        raise Errno::EACCES, path.dup.force_encoding("UTF-8")
      end
      private_class_method :in_rules, :demand, :refuse
    end
  end
end
