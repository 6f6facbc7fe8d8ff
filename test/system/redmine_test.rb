# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RedmineTest < Test
    include CommandCase

    REDMINE = "/usr/share/redmine"
    STATE = %w[/var/lib/redmine /var/log/redmine /var/cache/redmine /var/lib/dbconfig-common/sqlite3/redmine].freeze

    def test_the_preset_runs_on_debians_redmine_and_leaves_it_as_it_was
      need("Redmine", File.readable?("#{REDMINE}/config/database.yml"))
      before = STATE.map { |folder| contents(folder) }
      done = compare(*Manual.step("railgauge compare /usr/share/redmine").arguments.drop(1), *QUICK)
      actions = done.json["actions"].map { |each| each["action"] }
      assert_equal %w[add_note create_issue list read search wiki], actions.sort
      assert before == STATE.map { |folder| contents(folder) }, "Redmine's own files changed"
      assert_nothing_refused
    end
  end
end
