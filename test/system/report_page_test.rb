# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ReportPageTest < Test
    include Chromium
    include CommandCase
    include InProcess

    def test_every_kind_of_chart_is_drawn_without_a_word_on_the_console
      app("($kept ||= []) << 'x' * 100\n#{OK}")
      write("trial.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          latency: {app: app, paths: [/a, /b], mode: latency, actions: 20}
          throughput: {app: app, paths: [/a, /b], mode: throughput, actions: 60, warmup: 12}
          startup: {app: app, paths: [/a, /b], mode: startup}
          memory: {app: app, paths: [/a, /b], mode: memory, actions: 200, server: {workers: 2}}
        variants: {plain: , yjit: {jit: yjit}}
      YAML
      valid(railgauge("run", "trial.yml", "--out", "run", "--format", "json").out)
      page = drawn("#{scratch}/run/report.html")
      assert_equal %w[bars dots forest leads lines rounds stacks], page.scan(/"type":"(\w+)","title"/).flatten.uniq.sort
      headings = [
        "Changes", "Other metrics", "Latency", "Actions", "Rounds", "User completion times", "Warm-up", "Start-up",
        "Memory", "Garbage collection"
      ]
      assert_equal headings, page.scan(%r{<h2>(.*?)</h2>}).flatten.first(headings.size)
      assert_equal "memory: memory gained during a trial", page[%r{<figcaption>(.*?)</figcaption>}, 1]
      assert_includes page, "railgauge run trial.yml --format json</pre>"
    end

    def test_names_stay_text_on_a_phone_in_the_dark
      names = ["</script><script>console.error('run')</script>", "<img src=x>", "a.b[0]'\"", "__proto__"]
      run = Runs.noisy(names.to_h { |name| [name, {}] }, workloads: names.first(2))
      call("report", store(run), "--output", "page.html")
      page = drawn("#{scratch}/page.html", "--window-size=390,800", "--force-dark-mode")
      assert_match(%r{<text[^>]*>&lt;img src=x&gt;</text>}, page)
    end

    def test_history_has_dates_and_a_clock_of_24_hours_in_any_zone
      folders = %w[13:05 14:40].map do |clock|
        run = Runs.noisy
        store(run.with(rounds: run.rounds.map { |round| round.with(started_at: "2024-03-09T#{clock}:00Z") }), clock)
      end
      call("history", *folders, "--output", "history.html")
      page = drawn("#{scratch}/history.html", env: {"TZ" => "Pacific/Auckland"})
      assert_match(%r{<tspan>14:00</tspan><tspan[^>]*>2024-03-09</tspan>}, page)
      assert_includes page, "when: 2024-03-09 13:05:00 UTC"
    end

    private

    def drawn(file, *flags, env: {})
      browse(file, *flags, env:).tap do |main|
        figures = main.scan(%r{<figure>.*?</figure>}m)
        refute_empty figures
        figures.each { |figure| assert_match(/<svg.*role-mark[^>]*><(path|line)/m, figure) }
      end
    end
  end
end
