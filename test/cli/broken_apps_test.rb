# frozen_string_literal: true

require "test_helper"

module Railgauge
  class BrokenAppsTest < Test
    include CommandCase

    CHAINED = "begin; raise ArgumentError, 'the root cause'; rescue; raise 'the symptom'; end"

    def test_a_failed_boot_shows_its_causes_and_its_log
      err = failing(app(before: "puts 'last words'; #{CHAINED}"))
      assert_match(/failed to boot.*the symptom.*caused by ArgumentError: the root cause.*config\.ru:1.*last words/m,
        err)
    end

    def test_a_500_shows_the_exception
      assert_match(/got 500.*caused by ArgumentError: the root cause/m, failing(app(CHAINED)))
    end

    def test_a_redirect_to_sign_in_is_never_timed
      assert_match(%r{302 to /login.*not signed in}m, failing(app('[302, {"location" => "/login"}, []]')))
    end

    def test_a_death_names_the_signal
      assert_match(/killed by SIGKILL/, failing(app("Process.kill(:KILL, $$)")))
    end

    def test_a_hang_shows_where_the_app_was_stuck
      assert_match(/hangs.*It was stuck.*config\.ru:3/m, failing(app("sleep"), "request_timeout: 0.5s"))
    end

    def test_a_boot_that_never_ends_is_given_up
      assert_match(/did not boot within 2 s/, failing(app(before: "sleep"), "boot_timeout: 2s"))
    end

    def test_one_wrong_response_voids_one_round
      folder = app(<<~RUBY, before: "File.write('#{notes}/boots', '.', mode: 'a')")
        (File.size("#{notes}/boots") == 2) ? [500, {}, []] : #{OK}
      RUBY
      done = compare(folder, "default", *QUICK, *allow_notes)
      assert_equal ["voided_rounds"], done.caveats
      assert_equal [2, 1], done.json["workloads"].first.values_at("rounds", "voided")
    end

    private

    def failing(folder, setting = "users: 1")
      write("x.yml", "workloads:\n  shop: {app: #{folder}, paths: /, #{setting}}\nvariants:\n  a:\n  b:\n")
      done = railgauge("run", "x.yml", status: 3)
      assert_empty done.out
      done.err
    end
  end
end
