# frozen_string_literal: true

require_relative "../traffic_case"
require "time"

module Railgauge
  class CookieJarTest < TrafficCase
    def test_cookies_are_replaced_and_go_only_under_their_path
      jar = Traffic::Http::CookieJar.new
      store(jar, "a=1; path=/\nb=x=y; Path=/admin; Secure\nc=3\nnameless\n=4\nflag; path=/", "/shop/cart")
      store(jar, "a=2; HttpOnly", "/login")

      assert_equal "a=2", jar.header("/")
      assert_equal "b=x=y; a=2", jar.header("/admin")
      assert_equal "b=x=y; a=2", jar.header("/admin/x")
      assert_equal "a=2", jar.header("/administer")
      assert_equal "c=3; a=2", jar.header("/shop/x")
    end

    def test_a_cookie_set_again_and_again_keeps_its_latest_value
      jar = Traffic::Http::CookieJar.new
      {
        "s=1; path=/" => "s=1",
        "s=22; path=/" => "s=22",
        "s=3\nt=4; path=/" => "s=3; t=4",
        "s=5; max-age=0; path=/" => "t=4",
        "s=6; path=/" => "t=4; s=6",
        "ss=7; path=/" => "t=4; s=6; ss=7"
      }.each do |lines, header|
        store(jar, lines, "/")
        assert_equal header, jar.header("/")
      end
    end

    def test_the_header_is_that_of_a_plain_record_of_what_was_set
      random = Random.new(1)
      jar = Traffic::Http::CookieJar.new
      pairs = {}
      500.times do |number|
        name = %w[s s s ss].sample(random:)
        deleted = random.rand(3).zero?
        deleted ? pairs.delete(name) : pairs[name] = "#{name}=#{number}"
        store(jar, "#{name}=#{number}#{"; max-age=0" if deleted}; path=/", "/")
        assert_equal pairs.values.join("; "), jar.header("/").to_s
      end
    end

    def test_cookies_are_deleted_by_max_age_or_a_past_date
      [
        "max-age=0",
        "Max-Age=-1",
        "expires=Thu, 01 Jan 1970 00:00:00 GMT",
        "Expires=Thu, 01-Jan-70 00:00:01 GMT",
        "expires=#{(Time.now - 60).httpdate}"
      ].each { |attributes| assert_nil header_after(attributes), attributes }
    end

    def test_cookies_outlast_a_future_or_unreadable_date
      [
        "expires=#{(Time.now + 3600).httpdate}",
        "expires=soon",
        "max-age=60; expires=Thu, 01 Jan 1970 00:00:00 GMT"
      ].each { |attributes| assert_equal "a=2", header_after(attributes), attributes }
    end

    private

    def store(jar, lines, path)
      fields = lines.split("\n").map { |line| "Set-Cookie: #{line}\r\n" }
      jar.store("HTTP/1.1 200 OK\r\n#{fields.join}", path)
    end

    def header_after(attributes)
      jar = Traffic::Http::CookieJar.new
      store(jar, "a=1\na=2; #{attributes}", "/")
      jar.header("/")
    end
  end
end
