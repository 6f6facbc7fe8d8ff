# frozen_string_literal: true

require "securerandom"
require "minitest/mock"
require_relative "outside_case"

module Railgauge
  # What `record` sends, and which later calls its answers are for.
  class OutsideMatchingTest < Test
    include OutsideCase

    def setup = serve

    def test_a_call_is_sent_once_whatever_its_times_nonces_and_signatures
      fresh = lambda do |second|
        "GET /v1/latest?base=USD&at=#{1_790_000_000 + second}&day=2026-01-0#{second}&nonce=n#{second}&" \
          "signature=s#{second}&trip=#{SecureRandom.uuid}"
      end
      record([fresh[1]], [fresh[2], fresh[3]])
      assert_equal 1, sent.size
      assert replayed(fresh[4])
    end

    def test_other_ids_get_the_answer_and_the_same_id_gets_its_own
      record(["GET /v1/users/7/orders?shop_id=3", "GET /v1/users/8/orders?shop_id=3"])
      assert_equal "/v1/users/8/orders?shop_id=3", replayed("GET /v1/users/8/orders?shop_id=3").body
      assert replayed("GET /v1/users/90210/orders?shop_id=44")
    end

    def test_random_ids_of_the_usual_kinds_always_match
      random = Random.new(1)
      letters = [*"a".."z", *"A".."Z", *"0".."9"]
      kinds = {
        "hex" => -> { random.bytes(16).unpack1("H*") },
        "uuid" => -> { random.bytes(16).unpack("H8H4H4H4H12").join("-") },
        "typed" => -> { "cus_#{Array.new(14) { letters.sample(random:) }.join}" },
        "number" => -> { random.rand(10**9) },
        "base64" => -> { [random.bytes(24)].pack("m0").tr("+/", "-_") }
      }
      record(kinds.map { |name, id| "GET /#{name}/#{id.call}" })
      save
      answers = Outside::Answers.new(recorded: file.read)
      calls = kinds.flat_map { |name, id| Array.new(200) { "GET /#{name}/#{id.call}" } }
      assert_empty(calls.reject { |line| answers.find(call(line)) })
    end

    def test_a_really_new_call_is_not_hidden
      record([
        "GET /v1/users/7?limit=10", "GET /api/2/items", "GET /v1/charges/ch_3MmlLrLkdIwHu7ix0snN0B15",
        "GET /v1/prices?ids=1", call("POST /graphql", {query: "{ user { name } }"}),
        call("POST /", {id: 1}, headers: {"x-amz-target" => "Queue.Send"})
      ])
      [
        ["GET /v2/users/7?limit=10"], ["GET /v1/users/me?limit=10"], ["GET /v1/users/7?limit=100"], ["GET /v1/users/7"],
        ["GET /v1/users/7?limit=10&expand=all"], ["DELETE /v1/users/7?limit=10"], ["GET /v1/users/7/cards?limit=10"],
        ["GET /api/3/items"], ["GET /v1/charges/search"], ["GET /v1/prices?ids=1,2"],
        ["GET https://other.example/api/2/items"], ["POST /graphql", {query: "{ user { name email } }"}]
      ].each { |parts| assert_nil replayed(*parts), parts }
      assert_nil replayed("POST /", {id: 1}, headers: {"x-amz-target" => "Queue.Purge"})
      assert replayed("POST /", {id: 2}, headers: {"x-amz-target" => "Queue.Send"})
    end

    def test_a_value_that_varies_between_plays_becomes_a_wildcard
      record(["GET /people/ann?q=red&lang=en"], ["GET /people/bob?q=blue&lang=en"])
      assert_equal "/people/ann?q=red&lang=en", replayed("GET /people/ann?q=red&lang=en").body
      assert replayed("GET /people/cy?q=green&lang=en")
      assert_nil replayed("GET /people/cy?q=green&lang=fr")
    end

    def test_a_fixed_list_other_lines_and_other_variants_teach_no_wildcard
      record(["GET /rates/usd", "GET /rates/eur"], ["GET /rates/usd", "GET /rates/eur"])
      record([], ["GET /rates/gbp"], site: "app.rb:2")
      record([], ["GET /rates/chf"], scene: "another variant")
      assert_equal 4, sent.size
      assert_nil replayed("GET /rates/history")
    end

    def test_each_page_has_its_own_answer
      pages = (1..15).map { |page| "GET /items?page_token=#{SecureRandom.hex}&page=#{page}" }
      record(pages, pages, [call("POST /find", {cursor: "a"}), call("POST /find", {cursor: "b"})])
      assert_equal 17, sent.size
      pages.each { |line| assert_equal line.delete_prefix("GET "), replayed(line).body }
    end

    def test_a_write_with_other_values_is_sent_once
      orders = (1..4).map { |id| [call("POST /orders/#{id}", {note: "n" * id, items: [id] * id, currency: "EUR"})] }
      record(*orders)
      assert_equal ["POST /orders/1"], sent
      assert replayed("POST /orders/9", {note: "new", items: [], currency: "EUR"})
      assert_nil replayed("POST /orders/9", {note: "new", items: [], currency: "USD"})
    end

    def test_values_within_graphql_and_xml_may_vary_and_their_structure_may_not
      record(*%w[ann bob].map { |name| [call("POST /graphql", {query: %({ user(name: "#{name}") { id } })})] })
      record(*%w[ann bob].map { |name| [call("POST /soap", "<Find><Name>#{name}</Name></Find>")] }, site: "soap.rb:1")
      assert_equal 2, sent.size
      assert replayed("POST /graphql", {query: '{ user(name: "cy") { id } }'})
      assert replayed("POST /soap", "<Find><Name>cy</Name></Find>")
      assert_nil replayed("POST /soap", "<Drop><Name>cy</Name></Drop>")
    end

    def test_reads_of_many_ids_and_distinct_writes_are_bounded
      record((1..30).map { |id| "GET /users/#{id}" }, ("a".."zz").first(60).map { |name| "POST /#{name}" })
      assert_equal({"GET" => 10, "POST" => 50}, sent.map { |line| line[/\w+/] }.tally)
      assert_equal ["50 writes are the most"], recorder.withheld.map(&:problem).uniq
    end

    def test_a_database_that_speaks_http_is_read_and_never_written
      replies = record(["POST /products/_search", "POST /_bulk", "DELETE /products/_doc/1"])
      assert_equal [["POST /products/_search"], 2], [sent, replies.grep(Outside::Unanswered).size]
      assert Outside::Recording::Stores.write?(call("PUT https://shop.s3.eu-west-1.amazonaws.com/a.png"))
      refute Outside::Recording::Stores.write?(call("POST https://sqs.eu-west-1.amazonaws.com/"))
    end

    # The mock stands in for the service, so that a broken guard would reach nothing else.
    def test_the_machine_s_own_keys_are_not_fetched
      service = Outside::Recording::MetadataService
      names = %w[169.254.169.254 169.254.170.2 fd00:ec2::254 Metadata.Google.Internal.]
      assert_equal names, (names + %w[127.0.0.1 metadata.example 169.254.1.1.example]).select { |name| service.at?(name) }
      service.stub(:at?, ->(host) { host == "127.0.0.1" }) { record(["GET /credentials"]) }
      assert_equal [[], ["it asks for this machine's own keys"]], [sent, recorder.withheld.map(&:problem)]
    end

    def test_a_call_that_fails_is_not_sent_again
      @service.stop
      serve { [:close] }
      replies = record(["PUT /orders/1"], ["PUT /orders/2"])
      assert_equal [["PUT /orders/1"], [Outside::Unanswered]], [sent, replies.map(&:class).uniq]
      assert_match(/EOFError/, recorder.sent.fetch(0).problem)
    end

    def test_wildcards_agree_with_a_regular_expression
      random = Random.new(2)
      2000.times do
        pattern, text = ["ab*", "ab"].map { |letters| Array.new(random.rand(6)) { letters.chars.sample(random:) }.join }
        expected = text.match?(/\A#{pattern.gsub("*", ".*")}\z/)
        assert_equal expected, Outside::Likeness.fits?(pattern, text), [pattern, text]
      end
    end

    def test_a_url_reads_back_as_it_is_written
      random = Random.new(3)
      word = -> { Array.new(1 + random.rand(5)) { "a1 %&=+/?#é[]".chars.sample(random:) }.join }
      300.times do
        segments = [word.call, word.call]
        url = Outside::Url.new(origin: "https://a.example", segments:, query: {word.call => word.call})
        assert_equal url, Outside::Url.parse(url.to_s)
      end
    end
  end
end
