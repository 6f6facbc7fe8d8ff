# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RepeatsTest < Test
    Sent = Struct.new(:fingerprint)

    def setup
      @repeats = Traffic::Http::Repeats.new
    end

    def test_the_share_is_that_of_a_plain_count_and_remembers_the_warm_up
      random = Random.new(1)
      ids = Array.new(600) { random.rand(300) }
      ids.first(200).each { |id| see("GET", "/items/#{id}") }
      @repeats.start_counting
      assert_nil @repeats.share
      ids.drop(200).each { |id| see("GET", "/items/#{id}") }
      assert_equal (200...600).count { |index| ids.index(ids[index]) < index } / 400.0, @repeats.share
    end

    def test_another_verb_query_or_body_is_no_repeat
      see("GET", "/")
      see("HEAD", "/")
      see("GET", "/", query: {page: 2})
      [1, 2].each { |id| see("POST", "/", json: {id:}) }
      assert_equal 0.0, @repeats.share
    end

    def test_only_so_many_are_remembered
      most = Traffic::Http::Repeats::MOST_REMEMBERED
      (0..most).each { |number| @repeats.see(Sent.new(number)) }
      @repeats.start_counting
      [0, most].each { |number| @repeats.see(Sent.new(number)) }
      assert_equal 0.5, @repeats.share
    end

    private

    def see(verb, path, **options)
      @repeats.see(Traffic::Request.new(verb, path, options, Traffic::RequestHeaders.new({})))
    end
  end
end
