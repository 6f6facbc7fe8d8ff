# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # Notes all that a step of set-up looks at, so that the controller can tell when its result still holds. It refuses
    # nothing. Each note is a letter and a path or port, and ends in NUL. Staging::Cached::Inputs is the other end.
    class Reads
      CONTENTS = "r"
      STATUS = "s"
      PRESENCE = "e"
      PORT = "p"
      SOCKET = "u"
      # A call that could not be made out, so that the notes prove nothing.
      BLIND = "b"

      # What each call looks at, and which of its arguments hold the folder and the path. `execve` cannot be
      # among them, since the warden itself waits for the first.
      CALLS = {
        %i[open] => [CONTENTS, nil, 0],
        %i[openat openat2] => [CONTENTS, 0, 1],
        %i[fstat] => [CONTENTS, 0, nil],
        %i[stat lstat] => [STATUS, nil, 0],
        %i[newfstatat statx] => [STATUS, 0, 1],
        %i[access readlink] => [PRESENCE, nil, 0],
        %i[faccessat faccessat2 readlinkat] => [PRESENCE, 0, 1]
      }.flat_map { |names, look| names.product([look]) }.to_h.freeze
      OPENING = %i[open openat openat2].freeze
      # These tell of the kernel, and hold nobody's files.
      KERNEL_FILES = %r{\A/(proc|sys|dev(?!/shm/))(/|\z)}n
      INTERNET_FAMILIES = [2, 10].freeze

      def initialize
        @file = File.new(RailgaugeProbe.setting("reads_file"), "ab")
        @noted = {}
      end

      # A caller that has gone, or names no open file, has learned nothing.
      def note(call)
        add(CONTENTS, call.program_path.b) if OPENING.include?(call.name)
        return note_address(call) if call.name == :connect
        return note_path(call, *CALLS.fetch(call.name)) if CALLS.key?(call.name)

        targets_of(call).each do |target|
          note_path(call, (target.effect == :make) ? PRESENCE : CONTENTS, target.folder, target.path)
        end
      rescue Errno::ENOENT, Errno::ESRCH
        nil
      rescue SystemCallError, EOFError, RangeError
        add(BLIND, "")
      end

      private

      # A file that is moved or linked gives its contents to another, and is never opened.
      def targets_of(call) = [*Writes::CALLS[call.name], Writes::HARD_LINKED[call.name]].compact

      # A call with no path is about an open file.
      def note_path(call, look, folder, path)
        named = path ? call.string(path) : ""
        return add(look, named) if named.start_with?("/")
        return if named.empty? && !folder

        start = File.readlink(call.locate("", from: folder ? call.integer(folder) : Call::CURRENT_FOLDER)).b
        return unless start.start_with?("/")

        named.empty? ? add(CONTENTS, start) : add(look, File.join(start, named))
      end

      def note_address(call)
        address = call.bytes(call.arguments[1], [call.integer(2), Connections::MOST_ADDRESS_BYTES].min)
        family, port = address.unpack("Sn")
        return add(PORT, port.to_s) if INTERNET_FAMILIES.include?(family)
        return unless family == Connections::UNIX_FAMILY

        path = Fence::WriteRules.real_path(call.locate(address.unpack1("x2Z*")), true)
        add(SOCKET, path) if path && File.socket?(path) && !Fence::WriteRules.name_service?(path)
      end

      def add(letter, subject)
        note = "#{letter}#{subject}\0"
        @noted[note] ||= subject.match?(KERNEL_FILES) || @file.syswrite(note)
      end
    end
  end
end
