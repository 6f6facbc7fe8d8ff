# frozen_string_literal: true

module RailgaugeProbe
  module Warden
    # One system call of the program's, which waits in the kernel for the warden's answer.
    class Call
      RECEIVE = 0xC0502100
      SEND = 0xC0182101
      ADD_FILE = 0x40182103
      NOTICE_BYTES = 80
      CONTINUE = 1
      ADD_IN_PLACE = 1
      ADD_AND_RETURN = 2
      SET_FILE_FLAGS = 4
      MOST_PROTOCOL_BYTES = 32
      CURRENT_FOLDER = -100
      MOST_PATH_BYTES = 4096
      # These mean something else in each process.
      OWN_PATHS = {
        %r{\A/proc/(self|thread-self)(?=/)} => "",
        %r{\A/dev/fd(?=/)} => "/fd",
        %r{\A/dev/stdout\z} => "/fd/1",
        %r{\A/dev/stderr\z} => "/fd/2"
      }.freeze

      attr_reader :name, :arguments, :thread_id

      # Waits for the next one.
      def self.receive(listener)
        notice = "\0".b * NOTICE_BYTES
        listener.ioctl(RECEIVE, notice)
        new(listener, notice)
      end

      def initialize(listener, notice)
        @listener = listener
        @id, @thread_id, number, *@arguments = notice.unpack("QLx4lx12Q6")
        @name = Syscalls.name_of(number)
      end

      # The argument as C's `int`.
      def integer(index) = [arguments[index]].pack("L").unpack1("l")

      # From the program's memory. There may be fewer, where that ends.
      def bytes(address, count) = File.open("/proc/#{thread_id}/mem", "rb") { |memory| memory.pread(count, address) }

      def string(index) = arguments[index].zero? ? "" : bytes(arguments[index], MOST_PATH_BYTES).unpack1("Z*")

      # Where the warden finds what the program means by a path, which starts from one of its open folders.
      def locate(path, from: CURRENT_FOLDER)
        own = "/proc/#{thread_id}"
        if path.start_with?("/")
          OWN_PATHS.reduce(path) { |located, (pattern, place)| located.sub(pattern, own + place) }
        else
          start = (from == CURRENT_FOLDER) ? "#{own}/cwd" : "#{own}/fd/#{from}"
          path.empty? ? start : "#{start}/#{path}"
        end
      end

      def program_path = File.readlink("/proc/#{thread_id}/exe")

      def program_name = File.basename(program_path)

      # Of the socket that is the first argument, such as "TCP" or "UDPv6".
      def socket_protocol
        name = "\0".b * MOST_PROTOCOL_BYTES
        Syscalls.call(:getxattr, "/proc/#{thread_id}/fd/#{integer(0)}\0", "system.sockprotoname\0", name, name.bytesize)
        name.unpack1("Z*")
      end

      # The file takes the place of one of the program's, and blocks and closes on `exec` as that did.
      def replace_file(descriptor, file)
        flags = File.read("/proc/#{thread_id}/fdinfo/#{descriptor}")[/^flags:\s*(\d+)/, 1].to_i(8)
        file.fcntl(SET_FILE_FLAGS, flags & File::NONBLOCK)
        request = [@id, ADD_IN_PLACE, file.fileno, descriptor, flags & Writes::CLOSE_ON_EXEC]
        @listener.ioctl(ADD_FILE, request.pack("QL4"))
      end

      # Each of these answers the call.
      def let_through = answer(0, 0, CONTINUE)

      def fail_with(errno) = answer(0, -errno::Errno, 0)

      def pretend(result) = answer(result, 0, 0)

      def give_file(file, flags) = @listener.ioctl(ADD_FILE, [@id, ADD_AND_RETURN, file.fileno, 0, flags].pack("QL4"))

      private

      def answer(result, error, flags) = @listener.ioctl(SEND, [@id, result, error, flags].pack("QqlL"))
    end
  end
end
