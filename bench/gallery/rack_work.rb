# frozen_string_literal: true

# Rack apps whose variant does other work, and some that only look as if they did.
module Bench
  module Gallery
    ROWS = <<~RUBY
      def rows(count) = Array.new(count) { |id| spin(500) || "<li>Item \#{id} costs \#{id * 7 + 100}</li>" }
    RUBY

    rack "half the rows", "different", boot: ROWS, request: "rows(CHANGED ? 100 : 200).join(%(\\n))"

    rack "an empty list", "different", boot: ROWS, request: <<~RUBY
      [200, {"content-type" => "application/json"}, [JSON.generate(CHANGED ? [] : rows(200))]]
    RUBY

    rack "an error page with status 200", "different", boot: ROWS,
      request: "CHANGED ? '<h1>Something went wrong</h1>' : rows(200).join"

    rack "one digit in 200 rows, beside a token", "different", boot: ROWS, request: <<~RUBY
      spin(100_000) unless CHANGED
      page = "<meta content='\#{SecureRandom.hex}'>\#{rows(200).join}"
      CHANGED ? page.sub("costs 1024", "costs 1025") : page
    RUBY

    rack "an error page once in 150 requests", "different", boot: "#{ROWS}$served = 0", request: <<~RUBY
      next_is_broken = CHANGED && ($served += 1) % 150 == 0
      spin(50_000) unless CHANGED
      next_is_broken ? "<h1>Something went wrong</h1>" : rows(200).join
    RUBY

    rack "202 in place of 200", "different", request: <<~RUBY
      spin(CHANGED ? 50_000 : 100_000)
      [CHANGED ? 202 : 200, {}, ["done"]]
    RUBY

    rack "one user's page cached for all", "different", request: <<~RUBY, scenario: <<~SCENARIO
      return $page if CHANGED && $page

      spin(100_000)
      $page = "Hello, user \#{env["QUERY_STRING"]}"
    RUBY
      action(:home) { |user| user.get "/?\#{user.number}" }
    SCENARIO

    rack "JSON keys in another order", "better", request: <<~RUBY
      spin(CHANGED ? 50_000 : 100_000)
      item = CHANGED ? {price: 3, id: 1} : {id: 1, price: 3}
      [200, {"content-type" => "application/json"}, [JSON.generate(items: [item])]]
    RUBY

    rack "clocks, tokens and random ids", "better", boot: ROWS, request: <<~RUBY
      spin(100_000) unless CHANGED
      footer = [Time.now, Time.now.to_f, SecureRandom.uuid, SecureRandom.base64(24), Process.pid, rand(3)]
      "\#{rows(200).join("\\n")}\\n<p>\#{footer.join(" | ")} from \#{env["HTTP_HOST"]}</p>"
    RUBY

    rack "work left in a queue", %w[inconclusive mixed different], workload: {}, boot: <<~BOOT, request: <<~RUBY
      PENDING = Queue.new
      Thread.new { loop { sleep(60) && PENDING.size.times { spin(PENDING.pop) } } } if CHANGED
    BOOT
      spin(100_000)
      CHANGED ? PENDING << 150_000 : spin(150_000)
      "ok"
    RUBY

    rack "a cache that meets only repeats", %w[better inconclusive], says: /repeat/, workload: {},
      boot: "CACHE = {}", request: <<~RUBY, scenario: <<~SCENARIO
        path = env["PATH_INFO"]
        CHANGED ? (CACHE[path] ||= spin(150_000) || path) : spin(100_000) || path
      RUBY
        action(:item) { |user| user.get "/items/\#{user.rand(1..300)}" }
      SCENARIO
  end
end
