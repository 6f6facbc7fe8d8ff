# frozen_string_literal: true

require "test_helper"

# standard:disable Lint/InterpolationCheck -- these strings are the code of a scenario
module Railgauge
  class ReachTest < Test
    include CommandCase
    include SmallRails

    # Each of these is, or was, the name of a part of the probe.
    NAMESAKES = "%w[Routes Site App Work Jobs Record Table Account].each { |name| Object.const_set(name, Class.new) }"

    def setup
      rails("", config: "ActiveModel::SecurePassword.min_cost = true\n#{NAMESAKES}")
      FileUtils.cp_r("#{ROOT}/test/fixtures/library/.", "#{scratch}/shop")
    end

    def test_init_reaches_pages_with_ids_behind_a_hand_made_sign_in
      out = railgauge("init", "shop").out.gsub(/\s+/, " ")
      assert_includes out, "Tried and left out 1 route: shelves_broken (the app answered 500 with KeyError)."
      assert_includes out, "reaches 9 of 13 controller actions (69%): 8 of 11 that read, and 1 of 2 that write."
      assert_match(/largest gaps:.* shelves#broken/, out)
      assert_written(
        'headers "Host" => "www.library.test"',
        '"door[stamp]" => page.field("door[stamp]"), "door[who]" => "railgauge#{user.number}"',
        'user.headers "Authorization" => "Bearer #{user.record(:api_token)}"',
        %(user.get format("/shelves/%s/books/%s", *user.record(:shelf_and_book))\n),
        %(user.get "/loans/\#{user.record(:own_loan)}"\n),
        %(user.get "/b/\#{user.record(:book_short_id)}", status: [200, 301, 302]\n),
        'user.get "/shelves/#{user.record(:shelf)}", status: [200, 301, 302, 403, 404]'
      )
      done = compare("shop", "default", "--exactly", "2", "--actions", "200", "--warmup", "2")
      assert_equal 9, done.json["actions"].size
    end

    def test_public_pages_are_still_measured_if_signing_in_fails
      write("shop/closed", "")
      out = railgauge("init", "shop").out.gsub(/\s+/, " ")
      assert_match(%r{Signing in failed.*POST /enter/check: expected a redirect.*got 200.*refused}, out)
      assert_includes out, "reaches 4 of 13"
      assert_written("# sign_in do |user|", "action :books_show")
    end

    private

    def assert_written(*pieces)
      text = File.read("#{scratch}/shop/railgauge/scenario.rb")
      pieces.each { |piece| assert_includes text, piece }
      refute_match(/broken|logout/, text)
    end
  end
end
# standard:enable Lint/InterpolationCheck
