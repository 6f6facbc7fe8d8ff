# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RefusalAdviceTest < Test
    TRACKER = Refusal.new(kind: "connect", target: "errors.example:443", line: "config/initializers/errors.rb:3")
    LOG = Refusal.new(kind: "write", target: "/var/log/shop.log", program: "ruby")

    def test_the_refusal_that_an_exception_names_is_the_cause
      advice = advice([LOG, TRACKER], "Errno::EACCES", "Permission denied @ rb_sysopen - /var/log/shop.log")
      assert_includes advice.hint, 'allow: ["/var/log/shop.log"]'
      assert_includes advice.details, "a connection to errors.example:443, at config/initializers/errors.rb:3"
    end

    def test_one_that_was_swallowed_is_listed_and_not_blamed_for_another_error
      advice = advice([TRACKER], "NoMethodError", "undefined method `name' for nil")
      assert_nil advice.hint
      assert_includes advice.details, "errors.example:443"
    end

    def test_a_write_that_the_kernel_refused_in_silence_is_read_from_the_exception
      advice = advice([], "Errno::EACCES", "Permission denied @ dir_s_mkdir - /srv/a - b")
      assert_includes advice.hint, 'allow: ["/srv/a - b"]'
    end

    def test_nobody_is_told_to_open_a_server_of_databases
      unknown = Refusal.new(kind: "connect", target: "/sockets/.s.PGSQL.7")
      [unknown, unknown.with(target: "127.0.0.1:7", database: "other")].each do |refusal|
        hint = advice([refusal], "RuntimeError", "Connection refused").hint
        assert_includes hint, "DATABASE_URL"
        refute_includes hint, "allow"
      end
    end

    def test_a_failure_with_no_refusal_gets_no_advice
      advice = advice([], "RuntimeError", "Connection refused")
      assert_equal [nil, nil], [advice.hint, advice.details]
    end

    private

    def advice(refusals, class_name, message)
      Fence::RefusalAdvice.new(refusals, errors: [ProbeClient::RaisedError.new(class_name:, message:)])
    end
  end
end
