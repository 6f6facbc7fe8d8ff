# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class ResponseTest < TrafficCase
    def test_a_response_offers_its_parts
      serve(reply('{"name":"é"}', status: 201, headers: {"X-Id" => 7}))
      response = result_of { |user| user.post "/" }

      assert_equal 201, response.status
      assert_equal '{"name":"é"}', response.body
      assert_equal({"name" => "é"}, response.json)
      assert_nil response.location
      assert_equal %w[7 7], response.headers.values_at("X-Id", "x-id")
    end

    def test_values_are_taken_from_a_page
      serve(reply(<<~HTML))
        <a href="/a?x=1&amp;y=2">a</a> <a href="/b">b</a>
        <input type="hidden" value="7" name="post[lock_version]">
      HTML
      response = result_of { |user| user.get "/" }

      assert_equal "/a?x=1&y=2", response.find(/href="(.*?)"/)
      assert_equal ["/a?x=1&y=2", "/b"], response.find_all(/href="(.*?)"/)
      assert_equal "7", response.field("post[lock_version]")
    end

    def test_values_have_all_their_entities_decoded
      response = page("<h1>Caf&#233; &hellip;</h1><input name='pr&eacute;nom' value='Ren&#xE9;e'><input name=blank>")

      assert_equal "Café …", response.find(%r{<h1>(.*)</h1>})
      assert_equal "Renée", response.field("prénom")
      assert_equal "", response.field(:blank)
    end

    def test_a_missing_value_is_a_wrong_response_at_its_line
      ['user.get("/").find(/nope/)', 'user.get("/").field(:nope)'].each do |code|
        error = assert_raises(Traffic::WrongResponse) { play(code) }
        assert_equal 3, error.at.line
      end
    end

    def test_a_location_serves_as_the_next_path
      {
        "http://localhost/t/1?a=b#c" => "/t/1?a=b",
        "http://LOCALHOST:3000" => "/",
        "/é" => "/%C3%A9",
        "edit" => "/a/edit",
        "../c" => "/c",
        "?page=2" => "/a/b?page=2"
      }.each do |location, path|
        serve(redirect(location), reply)
        play("user.get user.post('/a/b', status: 302).location")
        assert_equal path, received.last.target
      end
    end

    def test_a_location_on_another_host_is_not_requested
      serve(redirect("http://other.test/a"))

      assert_raises(InputError) { play("user.get user.post('/', status: 302).location") }
      assert_equal 1, received.size
    end
  end
end
