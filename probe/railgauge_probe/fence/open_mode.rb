# frozen_string_literal: true

module RailgaugeProbe
  module Fence
    # Reads what the arguments of an `open` would do to a file.
    module OpenMode
      WRITING = File::WRONLY | File::RDWR | File::CREAT | File::TRUNC
      APPENDING = File::WRONLY | File::APPEND
      REPLACING = File::WRONLY | File::CREAT | File::TRUNC
      GET_FLAGS = 3

      # The system's flags for a mode, as a text or a number, and for the options that may follow it.
      def self.flags(mode, options, default = File::RDONLY)
        return flags_of(mode) || default unless options.is_a?(Hash)

        listed = options[:open_args]
        return flags(listed.first, listed.last) if listed

        (flags_of(mode) || flags_of(options[:mode]) || default) | options[:flags].to_i
      end

      # `reopen` keeps the stream's mode unless it is given one.
      def self.of_stream(stream)
        (stream.fcntl(GET_FLAGS) & (File::WRONLY | File::RDWR)).zero? ? File::RDONLY : REPLACING
      rescue IOError, SystemCallError, NotImplementedError
        REPLACING
      end

      def self.flags_of(mode)
        return mode.to_int if mode.respond_to?(:to_int)
        return unless mode.respond_to?(:to_str)

        text = mode.to_str
        update = text.include?("+") ? File::RDWR : 0
        return REPLACING if text.start_with?("w")
        return update unless text.start_with?("a")

        File::CREAT | (update.zero? ? APPENDING : update)
      end
      private_class_method :flags_of
    end
  end
end
