# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SecretsTest < Test
    def test_only_plain_settings_are_stored
      env = {"MALLOC_CONF" => "narenas:2", "WORKERS" => "4", "GREETING" => "hello", "RUBY_API_KEY" => "1"}
      stored = env.merge("GREETING" => "[redacted]", "RUBY_API_KEY" => "[redacted]")
      assert_equal stored, System::Secrets.redact(env)
    end

    def test_a_secret_is_masked_as_written_and_as_inspected
      secret = 'say "friend"'
      assert_equal '[redacted] "[redacted]"', scrub("#{secret} #{secret.inspect}", "DOOR_TOKEN" => secret)
    end

    def test_a_secret_that_begins_with_another_is_masked_whole
      assert_equal "[redacted]", scrub("opensesame", "A_KEY" => "opens", "B_KEY" => "opensesame")
    end

    def test_a_urls_password_is_masked_wherever_it_turns_up
      assert_equal "bad password [redacted]", scrub("bad password hunter2", "STORE" => "postgres://me:hunter2@db/app")
      refute_includes scrub("redis://me:unheard@cache/0", {}), "unheard"
    end

    def test_a_short_value_is_left_in_the_text
      assert_equal "a true story", scrub("a true story", "USE_AUTH" => "true")
    end

    private

    def scrub(text, env) = System::Secrets.new([env]).scrub(text)
  end
end
