# frozen_string_literal: true

require_relative "hook"
require_relative "path_check"
require_relative "../inheritance"

module RailgaugeProbe
  module Fence
    # Judges the files that a child's streams are led to, and keeps the guards on a child whose environment is replaced.
    module SpawnJudge
      OUTPUTS = [:out, :err, 1, 2].freeze

      def self.install
        [Kernel, Kernel.singleton_class, Process.singleton_class].each do |owner|
          Hook.around(owner, [:spawn, :system, :exec], "SpawnJudge.start")
        end
        Hook.around(IO.singleton_class, [:popen], "SpawnJudge.start")
      end

      # IO.popen may have the environment and the options inside the list of words.
      def self.start(receiver, arguments)
        nested = arguments.first.is_a?(Array) && receiver.is_a?(Class) && receiver <= IO
        arguments[0] = arguments.first.dup if nested
        lists = nested ? [arguments.first, arguments] : [arguments]
        options = lists.select { |list| list.size > 1 }.map(&:last).grep(Hash)

        options.each { |given| given.each { |stream, target| check_redirection(stream, target) } }
        keep_guards(lists.first, options.any? { |given| given[:unsetenv_others] })
        yield
      end

      def self.check_redirection(stream, target)
        return if stream.is_a?(Symbol) && ![:in, :out, :err].include?(stream)
        return if target.respond_to?(:to_io)

        path, mode = target
        replaced = output?(stream) && !target.is_a?(Array)
        flags = OpenMode.flags(mode, nil, replaced ? OpenMode::REPLACING : File::RDONLY)
        # A stand-in could not be handed on here, so appending counts as any other write.
        PathCheck.open(path, flags & ~File::APPEND)
      end

      def self.output?(stream)
        streams = stream.is_a?(Array) ? stream : [stream]
        streams.all? { |each| OUTPUTS.include?(each.respond_to?(:fileno) ? each.fileno : each) }
      end

      def self.keep_guards(words, cleared)
        given = words.first.is_a?(Hash) ? words.first : {}
        missing = Inheritance.missing_from(cleared ? given : ENV.to_hash.merge(given))
        return if missing.empty?

        words.shift if words.first.is_a?(Hash)
        words.unshift(given.merge(missing))
      end
      private_class_method :check_redirection, :output?, :keep_guards
    end
  end
end
