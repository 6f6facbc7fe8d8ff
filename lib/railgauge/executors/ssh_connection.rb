# frozen_string_literal: true

require "net/scp"
require "shellwords"
require "sshkit"
require "stringio"

module Railgauge
  module Executors
    # Commands and files to and from one host, through SSHKit. The user's SSH configuration, keys and known hosts apply.
    class SshConnection
      ADDRESS = /
        \A (?: (?<user> \w[\w.-]* ) @ )?
        (?: (?<host> \w[\w.-]* ) | \[ (?<host> [\h:.]+ ) \] )
        (?: : (?<port> \d{1,5} ) )? \z
      /x #: Regexp
      PORTS = (1..65_535) #: Range[Integer]
      # The user's shell may print anything as it starts, which also breaks `scp`. A script's own output follows this.
      OPENING = "railgauge-output-begins" #: String

      # Whatever the user's configuration says, a host must be known, nothing is asked, and no agent is lent.
      OPTIONS = {
        verify_host_key: :always, non_interactive: true, forward_agent: false,
        timeout: 15, keepalive: true, keepalive_interval: 10, keepalive_maxcount: 3
      }.freeze #: SSHKit::ssh_options

      # The host cannot be reached now, and may be later.
      class Dropped < MeasureError
      end

      attr_reader :name #: String

      # @rbs @backend: SSHKit::Backend::Netssh

      #: (String) -> void
      def initialize(name)
        @name = name
        host = parse_address
        SSHKit.config.output = SSHKit::Formatter::BlackHole.new(StringIO.new)
        @backend = SSHKit::Backend::Netssh.new(host)
      end

      # What one line of `sh` prints, given these arguments. Nothing else reaches the host's shell.
      #: (String, *String) -> String
      def run(script, *arguments) = capture(script, arguments)

      #: (IO | StringIO, String) -> void
      def upload(stream, path) = capture(SshScripts::WRITE, [path], input: SshInput.new(stream))

      #: (String) -> String
      def download(path) = capture(SshScripts::READ, [path])

      private

      #: (String, Array[String], ?input: SshInput?) -> String
      def capture(script, arguments, input: nil)
        command = ["exec", "sh", "-c", "printf #{OPENING}; #{script}", "sh", *arguments].shelljoin
        printed = explaining_errors { @backend.capture(command, strip: false, interaction_handler: input) }
        greeting, opening, output = printed.partition(OPENING)
        return output unless opening.empty?

        raise MeasureError.new("the shell of #{name} ran no command", details: System::Utf8.scrubbed(greeting))
      end

      #: () -> SSHKit::Host
      def parse_address
        parts = ADDRESS.match(name) || refuse_address
        port = parts[:port]&.to_i
        refuse_address if port && !PORTS.cover?(port)

        settings = {hostname: parts[:host], user: parts[:user], port:, ssh_options: OPTIONS.dup}
        SSHKit::Host.new(settings.compact)
      end

      #: () -> bot
      def refuse_address
        raise InputError.new("#{Config::Wording.quote(name)} is not a host", hint: Targets::EXAMPLE)
      end

      #: [T] () { () -> T } -> T
      def explaining_errors
        yield
      rescue Net::SSH::HostKeyError => error
        raise InputError.new("the host key of #{name} cannot be verified: #{error.message}",
          hint: "check its fingerprint, and accept it by connecting once with `ssh`")
      rescue Net::SSH::AuthenticationFailed
        raise InputError.new("#{name} accepted none of your keys",
          hint: "`ssh` must get in without asking; a key with a passphrase needs an agent")
      rescue SSHKit::Command::Failed => error
        error_output = error.message[/ stderr: (.*)\z/m, 1]
        raise MeasureError.new("a command failed on #{name}", details: error_output || error.message)
      rescue Net::SSH::Exception, SystemCallError, IOError, SocketError => error
        raise Dropped, "cannot reach #{name}: #{System::Reason.of(error)}"
      end
    end
  end
end
