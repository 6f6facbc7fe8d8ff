# frozen_string_literal: true

require "probe/probe_case"

module Railgauge
  # Java's sockets pass no guard of Ruby's, so the probe must stop JDBC itself. No driver is loaded, and none dials.
  class JdbcTest < Test
    include ProbeCase

    def probed_ruby = System::Executable.find("jruby") || skip("JRuby is not installed")

    def test_only_a_shared_server_or_a_file_of_the_trial_s_is_asked_of_a_driver
      port = System::Ports.free(1).first
      servers = %W[postgresql://127.0.0.1:#{port}/a postgresql://127.0.0.2:#{port}/a strange://127.0.0.2]
      urls = [*servers, "sqlite:own.db", "sqlite:#{scratch}/users.db"]
      fence = {guard: "probe", reachable: "localhost:#{port}", writable: "#{scratch}/slot", ledger: "#{scratch}/ledger"}
      output = run_probed(<<~RUBY, shared_database: true, **fence)
        #{urls}.each do |url|
          java.sql.DriverManager.get_connection("jdbc:" + url)
        rescue java.sql.SQLException, RailgaugeProbe::Guards::Refused, Errno::EACCES => error
          puts error.class.name.split("::").last
        end
      RUBY
      assert_equal %w[SQLException Refused Refused SQLException EACCES], output.lines(chomp: true).last(5)
      assert_equal "JDBC database (postgresql)", events("copy_wanted").first["kind"]
    end
  end
end
