# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # What the usual names of tables, columns and states say about them.
    module Names
      # Matches a name that has one of these between underscores.
      def self.words(list)
        /(?:\A|_)(?:#{list.split.join("|")})(?:_|\z)/i
      end

      # Marks a row that pages leave out, or that its owner may not use.
      HIDING = words(<<~WORDS)
        deleted destroyed discarded removed trashed archived banned ban blocked suspended locked disabled deactivated
        inactive hidden draft private secret expired revoked cancell?ed rejected declined denied spam flagged merged
        moderated unavailable unpublished unlisted unconfirmed unverified unapproved closed failed silenced muted
        pending duplicate doffed retired withdrawn away anonymous gone paused
      WORDS
      VISIBLE_WORDS = %w[published active activated visible public approved confirmed verified enabled live open listed
        accepted available everyone].freeze
      SHOWING = words(VISIBLE_WORDS.join(" "))
      # Puts some of the rows on a list of their own, and hides none.
      MARK = /\A(is_)?(read|seen|starred|favou?rited?|bookmarked|liked|pinned|sticky|featured|highlighted|important)\z/
      STATE = words("status state visibility")
      # A second factor, or more rights than users have.
      SPECIAL_ACCOUNT = words("otp totp mfa 2fa twofa factor admin superuser staff moderator")
      # The app works these out, or gives them a meaning that a made-up value would break.
      COMPUTED = words(<<~WORDS)
        id ids uuid guid token digest hash password passwd salt key encrypted ciphertext bidx count counter cache cached
        html rendered markeddown normalized search tsv slug type class lock version position lft rgt depth ancestry path
        file filename image avatar photo logo icon attachment selector replacement regexp? pattern format template
        layout theme settings preferences options config data metadata json yaml kind role provider code ip cron error
        encoding
      WORDS
      FUTURE = words("expires expire expiry expiration ends end due until deadline finish closes to")
      # Rows of these would hide others, lock users out, change how the app behaves, or start work.
      LEFT_EMPTY = words(<<~WORDS)
        sessions? tokens? keys? keystores? credentials? identities authentications bans? banned blocks? blocked
        blocklists? blacklists? mutes? muted ignores? ignored hidden filters? suspensions? settings? configs?
        configurations? flipper flags? webhooks? hooks? redirects? migrations? delayed locks? auth oauth otp imports?
        exports? caches? custom repositories
      WORDS
      # A join table that gives an account the right to see a parent.
      MEMBERSHIP = words("members memberships accesses permissions participants participations collaborators users")
      # What all of an account's rows lie within.
      TENANT = words("account organi[sz]ation org tenant company team workspace site shop store school club community")
      REPLY = words("parent reply")
    end
  end
end
