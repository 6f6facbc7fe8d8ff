# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MysqlUrlTest < Test
    def test_the_forms_that_rails_and_sequel_take
      {
        "mysql2://shop:p%40ss@db_1:3307/shop?pool=5" => ["db_1", 3307, "shop"],
        "trilogy://root@localhost/my%20shop?socket=%2Ftmp%2Fx.sock" => ["/tmp/x.sock", 3306, "my shop"],
        "mysql://root:a@b@[::1]/shop" => ["::1", 3306, "shop"],
        "mysql2:///shop?user=app&database=other" => ["localhost", 3306, "other"],
        "mysql2://127.0.0.1?socket=/tmp/x.sock" => ["127.0.0.1", 3306, ""]
      }.each { |text, parts| assert_equal parts, url(text).then { [_1.host, _1.port, _1.database] }, text }
      [nil, "postgres:///shop", "jdbc:mysql://localhost/shop"].each { refute Datastores::MysqlUrl.match?(_1) }
    end

    def test_a_copy_s_address_keeps_the_login_and_options_and_names_the_original_nowhere
      original = url("trilogy://app:p%40ss@localhost/first?database=shop&pool=5")
      by_socket = original.at(host: "/tmp/x.sock", port: 1)
      assert_equal "trilogy://app:p%40ss@localhost:1/copy?pool=5&socket=%2Ftmp%2Fx.sock", by_socket.url_of("copy")
      assert_equal "trilogy://app:p%40ss@[::1]:2/shop?pool=5", by_socket.at(host: "::1", port: 2).to_s
    end

    def test_any_keywords_come_back_as_they_were
      random = Random.new(1)
      200.times do
        keywords = %w[username password database socket].to_h do |name|
          [name, Array.new(1 + random.rand(6)) { "a:/@?&=%+ é[#".chars.sample(random:) }.join]
        end
        assert_equal keywords, url(Datastores::MysqlUrl.from_keywords(keywords)).keywords.except("host")
      end
    end

    private

    def url(text) = Datastores::MysqlUrl.new(text)
  end
end
