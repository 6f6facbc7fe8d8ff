# frozen_string_literal: true

require "digest"
require "socket"

module Railgauge
  # A folder and some listeners that stand for the user's own, and that tell whether anything has reached them.
  class UserThings
    attr_reader :folder

    def initialize(folder)
      @folder = folder
      FileUtils.mkdir_p("#{folder}/folder")
      ["#{folder}/file", "#{folder}/folder/inner"].each { |file| File.write(file, "the user's") }
      @port_holder = TCPServer.new("127.0.0.1", 0)
      @datagrams = UDPSocket.new.tap { |socket| socket.bind("127.0.0.1", port) }
      # Tests open this number on 127.0.0.1, so no other listener there may have it.
      @reserved = TCPServer.new("127.0.0.1", 0)
      @other_host = TCPServer.new("127.0.0.2", @reserved.addr[1])
      @servers = [@port_holder, @other_host, UNIXServer.new("#{folder}/socket")]
      @heard = false
      @listener = Thread.new { loop { hang_up(IO.select(@servers).first) } }
      @checksum = checksum
    end

    def port = @port_holder.addr[1]

    # On 127.0.0.2.
    def port_on_other_host = @other_host.addr[1]

    def reached?
      @listener.kill.join
      hang_up(IO.select(@servers, nil, nil, 0)&.first.to_a)
      @heard || !@datagrams.wait_readable(0).nil? || checksum != @checksum
    end

    def close
      @listener.kill.join
      [*@servers, @datagrams, @reserved].each(&:close)
    end

    private

    def hang_up(servers)
      servers.each do |server|
        @heard = true
        server.accept.close
      end
    end

    def checksum
      entries = Dir.glob("**/*", File::FNM_DOTMATCH, base: folder).sort.map do |path|
        stat = File.lstat(File.join(folder, path))
        [path, stat.mode, stat.uid, stat.mtime, stat.nlink, (File.binread(File.join(folder, path)) if stat.file?)]
      end
      Digest::SHA256.hexdigest(Marshal.dump(entries))
    end
  end
end
