# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RecordsCommandTest < Test
    include CommandCase

    # The probe has a Site too.
    APP = <<~RUBY
      class Site
        def self.slugs = Array.new(5) { |index| "café-\#{Process.pid}-\#{index}" }
      end
    RUBY

    def test_every_variant_draws_from_the_same_lists
      note = %(File.write("#{notes}/\#{ENV["RAILGAUGE_VARIANT"]}", "\#{env["PATH_INFO"]}\\n", mode: "a"))
      folder = app("#{note}\n#{OK}", before: APP)
      scenario(<<~'RUBY')
        account "number * 10"
        records :slug, "Site.slugs"
        records :own, "[[account, number]]"
        action :read do |user|
          user.get "/#{user.record(:slug, skew: 1)}/#{user.number}/#{user.record(:own).join("-")}"
        end
      RUBY
      compare(folder, "name=a", "name=b", "--scenario", "scenario.rb", "--users", "2", *QUICK, *allow_notes)
      a, b = %w[a b].map { |name| File.readlines("#{notes}/#{name}", chomp: true).uniq.sort }
      assert_equal a, b
      assert_equal 1, a.map { |path| path[%r{\A/caf%C3%A9-(\d+)-\d/}, 1] }.uniq.compact.size
      assert_equal %w[1/10-1 2/20-2], a.map { |path| path.split("/", 3).last }.uniq.sort
    end

    def test_a_list_that_cannot_be_drawn_from_is_named_at_its_line
      codes = {
        "[]" => /found nothing\nHint: make such rows/, "[1].first(2 - number)" => /found nothing for user 2/,
        "Missing.all" => /failed \(NameError: uninitialized constant.*Missing/, "[1" => /failed \(SyntaxError/,
        "5" => /gave Integer, not a list/, "[[1, nil]]" => /holds nil/, "[Site.new]" => /holds Site/,
        "(1..)" => /more than 100000/, "account" => /declares no `account`/
      }
      lines = codes.keys.each_with_index.map { |code, index| "records :r#{index}, #{code.dump}\n" }
      file = scenario("#{lines.join}action(:home) { |user| user.get '/' }\n")
      workload = Workload.new(name: "app", root: app(before: APP), scenario: file, users: 2)
      experiment = Config::CommandLine.experiment("builtin:forum", ["name=a"]).with(workloads: [workload])
      Measuring::App::Driver.open(workload, experiment, notify: proc {}) do |driver|
        assert_match(/scenario.rb:2: `records :r0`/, assert_raises(InputError) { driver.prepare }.explanation)
        reading = Measuring::App::RecordReading.new(Traffic::Scenario.for(workload), driver.slots.first, driver.data)
        codes.values.zip(reading.lists.values) { |message, list| assert_match message, list.failure.explanation }
      end
    end

    private

    def scenario(lines) = write("scenario.rb", "Railgauge.scenario do\n#{lines}end\n")
  end
end
